"""From bytes to documents to tokens."""
