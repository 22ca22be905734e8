"""Charts and counting systems as values, and reading and writing them."""
