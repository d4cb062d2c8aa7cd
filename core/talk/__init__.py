"""Whole sentences, for people who speak through a keyboard: their history and a phrase bank."""
