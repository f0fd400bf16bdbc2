"""The server, and the pages that it keeps live."""
