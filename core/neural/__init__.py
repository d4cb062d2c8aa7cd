"""Neural mode: asking the neural model, now or in the background, and mixing in its answer."""
