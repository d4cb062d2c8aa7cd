"""The n-gram tables and the formulas that read them."""
