"""From what the sources say to one score a word."""
