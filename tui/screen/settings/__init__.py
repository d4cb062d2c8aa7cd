"""Changing the settings on the screen, and the questions of `foreword setup`."""
