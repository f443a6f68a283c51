"""The signals of a case's score. Each one scores cases, bounds that score, and explains it."""
