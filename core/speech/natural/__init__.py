"""Piper's voices: installing one, and speaking through it in a process of its own."""
