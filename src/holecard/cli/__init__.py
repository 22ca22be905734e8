"""One thin module per command. Each imports its work only when it runs."""
