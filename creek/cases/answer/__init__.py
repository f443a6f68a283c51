"""The answer to a query, and the dialogue that refines it."""
