"""One table: its seats, its match, and what may be seen of it."""
