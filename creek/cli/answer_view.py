"""An answer on one screen."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from creek.cli.terminal import bar, clipped, table, text

if TYPE_CHECKING:
    from creek.cases.answer import Answer, Match
    from creek.cases.reasons import Part

_DIAGNOSES, _EXPLAINED = 5, 2
_MARKS = {
    "matched": ("=", "green"),
    "similar": ("≈", "yellow"),
    "path": ("→", "yellow"),
    "text": ("≈", "yellow"),
    "diagnosis": ("+", "cyan"),
    "inferred": ("+", "cyan"),
    "different": ("≠", "red"),
    "unknown": ("?", "dim"),
    "unseen": ("?", "dim"),
}


def answer_view(answer: Answer, full: bool = False) -> Iterator[object]:
    """The diagnoses, the best cases with their reasons, and the other cases a line each."""
    yield from (text(note, "yellow") for note in answer.notes)
    if answer.diagnoses:
        yield text("Likely diagnoses").append(" (shares among recorded failures like this)", "dim")
        best = {match.diagnosis: match for match in reversed(answer.matches)} | answer.rivals
        rows = (
            (f"{share:.0%}", bar(share), label, text(_cite(best.get(label)), "dim"))
            for label, share in list(answer.diagnoses.items())[: None if full else _DIAGNOSES]
            if full or share >= 0.005
        )
        yield table([">", "", "", ""], rows, indent=2)
    explained = len(answer.matches) if full else _EXPLAINED
    for rank, match in enumerate(answer.matches[:explained], 1):
        yield from _case(rank, match, full)
    if rest := answer.matches[explained:]:
        yield ""
        lines = (
            (f"{rank}.", m.id, f"{m.score:.2f}", _label(m), _marks(m), text(_gist(m), "dim"))
            for rank, m in enumerate(rest, explained + 1)
        )
        yield table([">", "", "", "", "", ""], lines)


def batch_view(answers: list[Answer]) -> Iterator[object]:
    """A line for each query."""
    rows = []
    for number, answer in enumerate(answers, 1):
        label, share = next(iter(answer.diagnoses.items()), ("", None))
        cases = ", ".join(f"{match.id} ({match.score:.2f})" for match in answer.matches[:3])
        rows.append(
            (number, label, "" if share is None else f"{share:.0%}", cases, " ".join(answer.notes))
        )
    yield table([">query", "diagnosis", ">share", "best cases", "notes"], rows)


def _case(rank: int, match: Match, full: bool) -> Iterator[object]:
    outcome = f"  outcome: {match.outcome}" if match.outcome else ""
    yield text(f"\n{rank}. {match.id}  {match.score:.2f}  {_label(match)}", "bold").append(
        text(outcome, "not bold")
    )
    inferred = [] if full else [part for part in match.parts if part.kind == "inferred"]
    rows = [_part(part) for part in match.parts if part not in inferred]
    if inferred:
        total = f"{sum(part.contribution for part in inferred):.3f}"
        likeliest = ", ".join(part.stored for part in inferred[:3])
        reason = clipped(
            f"{len(inferred)} findings that yours make likely, such as {likeliest}", 80
        )
        rows.append((total, text(*_MARKS["inferred"]), "inferred", text(reason, "dim")))
    if match.solution:
        rows.append(
            (
                "",
                "",
                text("solution", "bold"),
                clipped(" → ".join(match.solution), 10_000 if full else 240),
            )
        )
    if match.text:
        rows.append(("", "", text("text", "bold"), clipped(match.text, 10_000 if full else 160)))
    yield table([">", "", "", ""], rows, indent=3)


def _part(part: Part) -> tuple[object, ...]:
    return f"{part.contribution:.3f}", text(*_MARKS[part.kind]), part.attribute, part.reason


def _label(match: Match) -> str:
    return (match.diagnosis or "") + ("" if match.status == "confirmed" else f" ({match.status})")


def _marks(match: Match) -> object:
    marks = text("")
    for part in match.parts:
        if part.kind not in ("diagnosis", "inferred") and len(marks) < 12:
            marks.append(*_MARKS[part.kind])
    return marks


def _gist(match: Match) -> str:
    unlike = (part for part in match.parts if part.kind in ("different", "path", "similar"))
    differences = "; ".join(f"{part.attribute}: {part.stored or 'n/a'}" for part in unlike)
    return clipped(differences or " → ".join(match.solution) or match.text, 52)


def _cite(match: Match | None) -> str:
    return f"best case {match.id} ({match.score:.2f})" if match else ""
