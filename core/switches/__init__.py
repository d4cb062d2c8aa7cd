"""Choosing keys with one switch or two. It knows no screen, and is told the time."""
