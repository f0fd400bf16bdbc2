"""A document as one web page that needs no other file, and reads well on a phone."""
