"""Simulated users, who measure the session by driving it."""
