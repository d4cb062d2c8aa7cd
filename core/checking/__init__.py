"""Finding the words that may be misspelt. It holds no lock, so it can run beside typing."""
