"""Files into one clean table, and that table into codes, bins and counts."""
