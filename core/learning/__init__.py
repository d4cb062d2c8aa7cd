"""Learning the user's words: what counts, and where it is kept."""
