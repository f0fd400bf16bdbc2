"""JSON Schema: converting and checking values, and completion for editors."""
