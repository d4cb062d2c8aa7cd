"""From the text around a cursor to a ranked list: sources, the mixer and the ranker."""
