"""How much one request may bring, and ask for."""

REQUEST_BYTES = 1_000_000
"""The largest body or socket message. It is held in memory whole."""

UPLOAD_BYTES = 100_000_000
"""The largest upload, which only a page that is open and signed in may send."""

MOST_MATCHES = 100
"""The most cases in one answer, since each is explained."""

MOST_FINDINGS = 500
"""The most findings in one query or case."""

MOST_ROWS = 1_000
"""The most rows in one page of cases or of the history, and in one retain."""

LONGEST_NAME = 1_000
"""The most characters in a name or a value."""

LONGEST_TEXT = 20_000
"""The most characters in a narrative: several pages."""

UNZIPPED_BYTES = 10 * UPLOAD_BYTES
"""What an uploaded zip may unpack to. Tables of text shrink about tenfold."""
