"""The full-screen editor. Only `app`, `textual_fixes` and `widgets` know of Textual."""
