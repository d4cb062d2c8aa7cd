"""The text that a person would see in mail, web pages and word-processor files."""
