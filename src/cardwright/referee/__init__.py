"""The engine, the log reader and verdicts. It knows no game."""
