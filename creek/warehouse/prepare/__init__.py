"""Preparing a table: looking at it, changing it, and the recipe that repeats the changes."""
