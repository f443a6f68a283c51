"""Reuse: from the repairs of similar cases to one for the new failure."""
