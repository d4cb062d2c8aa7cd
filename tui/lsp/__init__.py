"""The language server: the session, in the editor that the user already has."""
