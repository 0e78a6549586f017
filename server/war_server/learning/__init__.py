"""What a child knows, and what to ask them next. Pure: time and randomness are passed in."""
