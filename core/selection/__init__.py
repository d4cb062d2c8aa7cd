"""From scores to the words on show: what may be offered, in which case and order."""
