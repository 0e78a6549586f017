"""Measurements of the real programs. docs/performance.md has the figures and the method."""
