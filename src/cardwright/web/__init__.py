"""One server, for the live preview and the table."""
