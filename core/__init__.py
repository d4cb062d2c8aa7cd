"""From the text before the cursor to ranked, explained suggestions."""
