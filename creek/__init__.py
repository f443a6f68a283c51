"""A knowledge-intensive case reasoner."""

from creek.errors import CreekError

__all__ = ["CreekError"]
