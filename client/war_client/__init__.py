"""The terminal client. It holds no rules: it draws what the server sends."""
