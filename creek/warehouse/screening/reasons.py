"""Reasons for leaving a column out, each with a category by which like ones are grouped."""

from creek.core.messages import Note


def reason(category: str, details: str) -> Note:
    """Return the sentence that starts with `category` and goes on with `details`.

    >>> why = reason("is an id", ": 12 running numbers")
    >>> why, category_of(why)
    ('is an id: 12 running numbers', 'is an id')
    """
    return Note(category + details, kind=category)


def category_of(why: str) -> str:
    """Return the category of a reason. One with no details is its own, and gives ""."""
    return why.kind if isinstance(why, Note) else ""
