"""From stored answers to what a parent or teacher reads."""
