"""The rules of play. Pure: no clock and no I/O, and randomness is passed in."""
