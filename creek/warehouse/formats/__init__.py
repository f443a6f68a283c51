"""File formats: from bytes to cells, before their kinds are known."""
