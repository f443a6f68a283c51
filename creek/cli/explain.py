"""`creek explain`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import creek
from creek.cli import options
from creek.cli.terminal import clipped, show, table, text

if TYPE_CHECKING:
    from creek.inspection.explain import Comparison, Explanation

app = typer.Typer()
_THING = "A concept, an attribute, or ATTR=VALUE."

_STATE_LENGTH = 60
"""A longer name of a state would push its shares off the screen."""


@app.command()
def explain(
    base: options.Base,
    first: Annotated[str, typer.Argument(metavar="A", help=_THING)],
    second: Annotated[str, typer.Argument(metavar="B", help=_THING)],
    as_json: options.Json = False,
) -> None:
    """Say why two findings or attributes are alike, by the net and by the cases."""
    show(creek.open(base).explain(first, second), as_json, _view)


def _view(why: Explanation) -> Iterator[object]:
    yield text(f"By the net: {why.strength:.2f}", "bold")
    if why.paths:
        yield table([">", ""], ((f"{path.strength:.2f}", path) for path in why.paths), indent=2)
    else:
        yield "  They are the same." if why.strength else "  No path makes them alike."
    heading = f"\nBy the network learned from {why.cases:,} cases: "
    if why.comparison:
        yield text(f"{heading}{why.comparison.similarity:.2f} alike", "bold")
        yield from _shifts(why, why.comparison)
    if found := why.dependence:
        yield text(f"{heading}{found.bits:.3f} bits in common", "bold")
        if found.prior is not None:
            yield (
                f"  {why.second}: {found.prior:.0%} in all, {found.given:.0%} with {why.first}, "
                f"{found.otherwise:.0%} without"
            )
        if found.trails:
            rows = ((t, " ".join(f"{bits:.3f}" for bits in t.bits)) for t in found.trails)
            yield table(["active trail", "bits across each arc"], rows, indent=2)


def _shifts(why: Explanation, comparison: Comparison) -> Iterator[object]:
    if comparison.expert is not None:
        yield f"  In matching, the expert's table overrides this with {comparison.expert:g}."
    rows = [
        (
            "" if place else word,
            clipped(f"{shift.variable}={shift.state}", _STATE_LENGTH),
            *(f"{share:.0%}" for share in (shift.prior, shift.given_first, shift.given_second)),
        )
        for word, shifts in (("agree", comparison.agree), ("differ", comparison.differ))
        for place, shift in enumerate(shifts)
    ]
    if rows:
        headers = ["", "", ">in all", f">{why.first}", f">{why.second}"]
        yield table(headers, rows, indent=2)
