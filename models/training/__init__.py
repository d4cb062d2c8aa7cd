"""Counting a corpus into a model folder."""
