"""The full-screen client. Each screen draws itself afresh on a canvas, from the session."""
