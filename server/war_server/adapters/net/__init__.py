"""Sockets, HTTP and the LAN."""
