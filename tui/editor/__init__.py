"""The editor: the shared screen, with files, search and the score panel."""
