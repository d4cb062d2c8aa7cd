"""Evidence about the next word. One file a source."""
