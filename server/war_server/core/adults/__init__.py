"""What a signed-in teacher or parent can do and see. Start at `desk.py`."""
