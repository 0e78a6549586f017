"""The war-server command."""
