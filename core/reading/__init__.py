"""From a text and a cursor to what the sources may see of them."""
