"""What a key does to the text: spacing, line breaks and reflow."""
