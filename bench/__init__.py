"""Measurements of the real programs. docs/performance.md has the figures and the method."""

import os

# An installed program starts from compiled files, so the ones measured here must be allowed to as well.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
