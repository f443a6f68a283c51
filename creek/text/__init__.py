"""The engineer's own words: tokens, and the index that searches them."""
