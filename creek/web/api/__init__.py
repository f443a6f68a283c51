"""The REST API. A route checks the right, makes one library call, and returns its result."""
