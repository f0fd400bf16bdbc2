"""Markdown documents, such as a rulebook, typeset with the same layout language as cards."""

from cardwright.press.documents.typesetter import Bookmark, Document, check_documents, typeset

__all__ = ["Bookmark", "Document", "check_documents", "typeset"]
