"""Talk mode: the mode that speaks one message at a time."""
