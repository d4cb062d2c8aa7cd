"""Finding words from their misspellings."""
