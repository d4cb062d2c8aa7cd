"""What the editor and talk mode share: a text on screen, its list, its menus and its speech."""
