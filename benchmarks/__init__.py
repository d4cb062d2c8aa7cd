"""Measurements. Each module is a command; docs/benchmarks.md has most results."""
