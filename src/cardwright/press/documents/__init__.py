"""Markdown documents, such as a rulebook, typeset with the same layout language as cards.

`manuscript` reads a file into `elements`. For paper, `blocks` gives each its part of the layout, `measuring`
and `chunking` measure and divide them, `pagination` places them, and `typesetter` draws the pages. `web`
writes the same elements as HTML.
"""

from cardwright.press.documents.card_faces import CardFaces
from cardwright.press.documents.typesetter import Bookmark, Document, Link, check_documents, typeset

__all__ = ["Bookmark", "CardFaces", "Document", "Link", "check_documents", "typeset"]
