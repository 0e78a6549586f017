"""Building the downloads, which hold a Python of their own. Run it with `make bundles`."""
