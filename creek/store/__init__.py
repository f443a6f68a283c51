"""Where a knowledge base is kept: the SQLite file with its history, and the text form."""
