"""The terminal itself: its bytes, and its going away. Every use of Textual's private names."""
