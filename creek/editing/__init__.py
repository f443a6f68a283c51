"""Changes to a knowledge base: their cascades, previews, history and proposals."""
