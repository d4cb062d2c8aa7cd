"""Measurements. Each module is a command; docs/internals/benchmarks.md has most results."""
