"""The War server. docs/architecture.md is the map."""
