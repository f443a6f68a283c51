"""Acting on an answer: what to check next, grave risks, the dialogue and the record."""
