"""Queries: from what an engineer types to findings, words and limits."""
