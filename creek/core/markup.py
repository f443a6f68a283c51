"""HTML and SVG in which whatever is not itself markup is escaped."""

from html import escape


class Markup(str):
    """Text that is safe to put in a page as it is."""

    def __html__(self) -> str:
        """Tell Jinja2 not to escape this text again."""
        return self


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """An element. An attribute's `_` is a dash, or nothing at the end; `None` leaves it out.

    >>> print(tag("p", "a < b", tag("b", 2), class_="note"))
    <p class="note">a &lt; b<b>2</b></p>
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_spelt(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(c if isinstance(c, Markup) else escape(str(c)) for c in children)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def _spelt(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else str(value)
