"""The browser client: static files that war-server serves."""
