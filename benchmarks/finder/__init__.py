"""How well talk mode finds whole sentences, and the fitting of its weights."""
