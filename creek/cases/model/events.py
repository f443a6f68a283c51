"""Timed events. A case writes each as `TIME: concept`, with the time as a number."""

import re

_TIMED = re.compile(r"\s*([-+]?[0-9]+(?:\.[0-9]+)?)\s*:\s*(\S.*)", re.DOTALL)


def split_event(event: str) -> tuple[float | None, str]:
    """Return an event's time, if it has one, and what happened.

    >>> split_event("12: tight-spot"), split_event("kick")
    ((12.0, 'tight-spot'), (None, 'kick'))
    """
    timed = _TIMED.fullmatch(event)
    return (float(timed[1]), timed[2]) if timed else (None, event)


def steps_of(events: tuple[str, ...]) -> tuple[str, ...]:
    """Return what happened, in order, without the times."""
    return tuple(split_event(event)[1] for event in events)
