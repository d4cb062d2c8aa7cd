"""Talk mode: a voice, on the editor's parts."""
