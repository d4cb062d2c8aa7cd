"""The editor: the mode with files, search and the score panel."""
