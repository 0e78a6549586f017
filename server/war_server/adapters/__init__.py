"""Where the core meets the world: sockets, HTTP, SQLite, files and the LAN."""
