"""Databases and folders of files as sources: their keys, lookups, pivots and SQL."""
