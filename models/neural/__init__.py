"""The optional neural language model. Only this package needs the `neural` extra."""
