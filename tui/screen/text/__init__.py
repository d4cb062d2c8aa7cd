"""The text being edited: its undo history, its rows on screen, and how typing changes it."""
