"""Units of measure: their spellings, their conversion, and columns that carry them."""
