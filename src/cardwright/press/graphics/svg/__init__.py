"""SVG files: read, checked, and drawn as plain shapes or else by resvg."""
