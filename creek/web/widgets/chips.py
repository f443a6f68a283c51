"""Findings and limits as chips, each with a button that removes it."""

from collections.abc import Iterable, Iterator

from creek.cases.answer.inquiry import in_plain_words, read_item
from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError
from creek.core.markup import Markup, tag
from creek.web.widgets.live import act


def chip(
    lead: str, words: str, action: str, value: str, kind: str = "", *, edit: str = ""
) -> Markup:
    """Return a chip, whose button gives `value` to `action`. A click on its words calls `edit`."""
    content = tag("span", lead, class_="chip-lead"), " ", words
    if edit:
        said = act(edit, value, *content, class_="chip-words", title="Edit these words")
    else:
        said = tag("span", *content, class_="chip-words")
    remove = act(action, value, aria_label=f"Remove {lead} {words[:80]}", class_="chip-remove")
    return tag("li", said, remove, class_=f"chip {kind}")


def item_chips(
    snapshot: Snapshot, items: Iterable[str], action: str, *, limits: bool = False
) -> Iterator[Markup]:
    """Yield a chip for each item. One that no longer parses, as in an old link, is marked."""
    for item in items:
        try:
            read = read_item(snapshot, item, limit=limits)
        except CreekError:
            yield chip("", item, action, item, "bad")
        else:
            title, value = in_plain_words(snapshot, read)
            yield chip(
                f"only {title}" if limits else title, value, action, item, "limit" if limits else ""
            )


def chips(*all_: Markup) -> Markup:
    """Return the chips in a row that wraps."""
    return tag("ul", *all_, class_="chips") if all_ else Markup()
