"""All that a person sees: the editor and the commands."""
