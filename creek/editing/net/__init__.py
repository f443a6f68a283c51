"""Edits of concepts, relations and attributes, with their cascades."""
