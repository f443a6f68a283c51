"""Type inference: whether a column holds numbers, dates, codes, symbols or text."""
