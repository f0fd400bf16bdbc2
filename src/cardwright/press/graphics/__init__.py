"""Pictures, SVG drawings, icons, colours and outlines."""
