"""Pictures and reports made from plain values, so that any layer can show itself."""
