"""The table in a browser. Its routes are internal."""
