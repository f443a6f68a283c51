"""How much one request may bring, and ask for."""

REQUEST_BYTES = 1_000_000
UPLOAD_BYTES = 100_000_000

MOST_MATCHES = 100
MOST_FINDINGS = 500
MOST_ROWS = 1_000
"""In one page of cases or of the history, and in one retain."""

LONGEST_NAME = 1_000
LONGEST_TEXT = 20_000
