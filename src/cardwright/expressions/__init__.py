"""The one language of conditions, amounts and templates."""
