"""One game in progress: its state, and the requests that its rules make. It knows no game."""
