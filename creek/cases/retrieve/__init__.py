"""Retrieve: activate what findings remind of, explain the links, and focus on the best cases."""
