"""Reaching the neural model: now, or through a process of its own."""
