"""`creek cases backlog` and `diagnose`: list the suggestions, or confirm them by one key each."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

import creek
from creek.cli import options
from creek.cli.cases import NewDiagnosis
from creek.cli.changing import changing
from creek.cli.dialect import COMMAND_LINE
from creek.cli.terminal import clipped, show, table, text
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.core.wording import counted, percent, some
from creek.editing.fields import EditOptions

if TYPE_CHECKING:
    from concurrent.futures import Future

    from creek.cases.backlog.new_codes import NewCode
    from creek.cases.backlog.suggestions import Backlog
    from creek.editing.coding_session import CodingSession
    from creek.store.history import Entry
    from creek.views.backlog_view import Card

app = typer.Typer()

_LONGEST_WORDING = 70
_CODES_LISTED = 30

_KEYS = "1-5 confirm   o other   a alone or together   s skip   u undo   q quit"
_QUIT = "q"


@app.command()
def backlog(
    base: options.Base,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="How many to list.")] = 10,
    interactive: Annotated[
        bool, typer.Option("--interactive", "-i", help="Confirm them, by one key each.")
    ] = False,
    author: options.Author = "",
    as_json: options.Json = False,
) -> None:
    """Suggest diagnoses for the cases that lack one, the most worth confirming first."""
    kb = creek.open(base)
    found = _code(kb.coding_session(author=author)) if interactive else kb.backlog(limit)
    show(found, as_json, _listed)


@app.command("new-codes")
def new_codes(
    base: options.Base,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="The most groups.")] = 10,
    as_json: options.Json = False,
) -> None:
    """Group the undiagnosed cases that fit no diagnosis, as candidates for new ones."""
    show(creek.open(base).new_codes(limit), as_json, _proposed)


@app.command()
@changing
def diagnose(
    base: options.Base,
    diagnosis: Annotated[str, typer.Argument(metavar="DIAGNOSIS")],
    ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    new_diagnosis: NewDiagnosis = False,
    spot_check: Annotated[
        bool, typer.Option("--spot-check", help="The backlog drew them as one spot check.")
    ] = False,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Confirm one diagnosis for cases that lack one, as one change."""
    return creek.open(base).edit.diagnose(
        ids, diagnosis, new_diagnosis=new_diagnosis, spot_check=spot_check, **edit_options
    )


def _listed(found: Backlog) -> Iterator[object]:
    rows = (
        (
            case.id,
            clipped(case.text or ", ".join(case.findings), _LONGEST_WORDING),
            len(case.copies) or "",
            f"{case.diagnosis} {percent(case.probability)}" if case.diagnosis else "",
            case.reason,
        )
        for case in found
    )
    if found.cases:
        yield table(["case", "says", ">like it", "suggested", "why"], rows)
        yield ""
    yield found.summary
    if found.cases:
        yield text("Nothing here is stored. Confirm with --interactive.", "dim")


def _proposed(codes: tuple[NewCode, ...]) -> Iterator[object]:
    for code in codes:
        yield text(code, "bold")
        for id_, says in code.examples.items():
            yield f"  {id_}: {clipped(says, _LONGEST_WORDING)}"
    if codes:
        yield text("To adopt one: creek cases diagnose KB NAME ID...", "dim")
    else:
        yield "No group of like cases is without a likely diagnosis."


def _code(session: CodingSession) -> Backlog:
    """Offer cases until the user quits. All that was confirmed is stored, however this ends."""
    try:
        _say(session.backlog.summary)
        alone = False
        while session.current is not None:
            try:
                key = _decide(session, alone=alone)
            except CreekError as error:
                _say_error(error)
                continue
            if key == _QUIT:
                break
            alone = key == "a" and not alone
    finally:
        remaining = session.finish()
        _say(f"\nDiagnosed {counted(session.confirmed, 'case')}.")
    return remaining


def _decide(session: CodingSession, *, alone: bool) -> str:
    """Show the current case, act on one key, and return that key."""
    from creek.views.backlog_view import card_of

    assert session.current is not None
    card, before = card_of(session.current, alone=alone), session.backlog
    _say(*_card_lines(card))
    key = _key()
    if diagnosis := card.chosen_by(key):
        _confirm(session, diagnosis, alone=alone)
    elif key == "o":
        _confirm_typed(session, alone=alone)
    elif key == "s":
        session.skip()
    elif key == "u":
        _say(str(session.undo()))
    if session.backlog.estimate != before.estimate:
        _say("", text(session.backlog.summary, "cyan"))
    return key


def _confirm_typed(session: CodingSession, *, alone: bool) -> None:
    from creek.views.backlog_view import matching

    _say("Type part of a diagnosis, or a new one. Enter alone lists them.")
    typed = sys.stdin.readline().strip()
    found = matching(typed, session.backlog.diagnoses)
    if not typed or len(found) > 1:
        _say(f"There are: {some(found, _CODES_LISTED) or 'none yet'}.")
    elif found:
        _confirm(session, found[0], alone=alone)
    else:
        _say(f'"{typed}" would be a new diagnosis. Press y to add it.')
        if _key() == "y":
            _confirm(session, typed, alone=alone, new_diagnosis=True)


def _confirm(
    session: CodingSession, diagnosis: str, *, alone: bool, new_diagnosis: bool = False
) -> None:
    _say(text(f"→ {diagnosis}", "green"))
    saved = session.confirm(diagnosis, alone=alone, new_diagnosis=new_diagnosis)
    saved.add_done_callback(_report_failure)


def _report_failure(saved: Future[Entry]) -> None:
    try:
        saved.result()
    except CreekError as error:
        _say_error(error)


def _card_lines(card: Card) -> Iterator[object]:
    yield ""
    yield text(card.title, "bold")
    if card.note:
        yield text(card.note, "yellow")
    if card.text:
        yield text(card.text, "bold")
    if card.findings:
        yield text(card.findings, "dim")
    if card.group:
        yield f"{card.group}:"
        yield from (f"  {words}" for words in card.wordings)
    for choice in card.choices:
        yield f"[{choice.key}] {choice.probability:>5}  {choice.diagnosis}"
    yield text(card.reason, "dim")
    yield text(_KEYS, "dim")


def _key() -> str:
    """Read one key, or from a pipe one line. The end of the input quits."""
    try:
        return (typer.getchar() if sys.stdin.isatty() else input().strip()).lower()
    except EOFError:
        return _QUIT


def _say_error(error: CreekError) -> None:
    print(f"error: {error.worded(COMMAND_LINE)}", file=sys.stderr)


def _say(*lines: object) -> None:
    """Print to standard error, so that the result can be piped."""
    with contextlib.redirect_stdout(sys.stderr):
        show(lines, False, iter)
