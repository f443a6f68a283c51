"""The best cases of an answer, with the reasons why they matched."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from creek.cli.sections import heading, lines
from creek.cli.terminal import clipped, text

if TYPE_CHECKING:
    from creek.cases.answer.answer import Match
    from creek.cases.retrieve.signals.base import Part

_LISTED, _REASONS, _MARKED = 4, 5, 12
_MARKS = {
    "matched": ("=", "green"),
    "similar": ("≈", "yellow"),
    "path": ("→", "yellow"),
    "text": ("≈", "yellow"),
    "diagnosis": ("+", "cyan"),
    "inferred": ("+", "cyan"),
    "exact": ("=", "green"),
    "custom": ("+", "cyan"),
    "different": ("≠", "red"),
    "unknown": ("?", "dim"),
    "unseen": ("?", "dim"),
}
Row = tuple[object, ...]


def matches_view(matches: Sequence[Match], full: bool, explained: int) -> Iterator[object]:
    """The first few with their reasons, the next a line each, and the rest by name."""
    explained = len(matches) if full else explained
    if matches:
        yield heading("Best cases", "" if full else "--all shows everything")
    for rank, match in enumerate(matches[:explained], 1):
        outcome = f"outcome: {match.outcome}" if match.outcome else ""
        yield heading(f"  {rank}. {match.id}  {match.score:.2f}  {_label(match)}".rstrip(), outcome)
        yield from lines([">", "", "", ""], _reasons(match, full), full)
    listed = (
        (f"{rank}. {m.id}", f"{m.score:.2f}", _label(m), _marks(m), text(_gist(m), "dim"))
        for rank, m in enumerate(matches[explained:_LISTED], explained + 1)
    )
    yield from lines([""] * 5, listed, full)
    if rest := matches[max(explained, _LISTED) :]:
        named = ", ".join(f"{match.id} {match.score:.2f}" for match in rest)
        yield from lines([""], [[text(f"then {named}", "dim")]], full=True)


def _reasons(match: Match, full: bool) -> Iterator[Row]:
    if full:
        yield from (_row([part], part.attribute, part.reason) for part in match.parts)
    else:
        yield from _summary(match.parts)
    for name, content in (("solution", " → ".join(match.solution)), ("text", match.text)):
        if content:
            yield "", "", name, " ".join(content.split())


def _summary(parts: Sequence[Part]) -> Iterator[Row]:
    """Parts that say the same thing share a row, so that the rows still add up to the score."""
    inferred = [part for part in parts if part.kind == "inferred"]
    own = [part for part in parts if part.kind != "inferred"]
    matched = [part for part in own if part.kind == "matched"]
    if len(own) > _REASONS and len(matched) > 1:
        yield _row(matched, f"{len(matched)} findings", _named(matched))
        own = [part for part in own if part.kind != "matched"]
    shown = own if len(own) <= _REASONS else own[: _REASONS - 1]
    yield from (_row([part], part.attribute, part.reason) for part in shown)
    if rest := own[len(shown) :]:
        yield _total(rest), "", f"{len(rest)} more", ", ".join(part.attribute for part in rest)
    if inferred:
        yield _row(inferred, f"{len(inferred)} inferred", text(_named(inferred[:3]), "dim"))


def _row(parts: Sequence[Part], name: str, reason: object) -> Row:
    return _total(parts), text(*_MARKS[parts[0].kind]), name, reason


def _total(parts: Sequence[Part]) -> str:
    return f"   {sum(part.contribution for part in parts):.3f}"


def _named(parts: Sequence[Part]) -> str:
    shown = ((p.attribute, p.stated if p.kind == "matched" else p.stored) for p in parts)
    return ", ".join(name if name == value else f"{name}={value}" for name, value in shown)


def _label(match: Match) -> str:
    return (match.diagnosis or "") + ("" if match.status == "confirmed" else f" ({match.status})")


def _marks(match: Match) -> object:
    marks = text("")
    for part in match.parts:
        if part.kind not in ("diagnosis", "inferred", "exact") and len(marks) < _MARKED:
            marks.append(*_MARKS[part.kind])
    return marks


def _gist(match: Match) -> str:
    unlike = (part for part in match.parts if part.kind in ("different", "path", "similar"))
    differences = "; ".join(
        f"{part.stored} for {part.stated}"
        if part.kind == "path"
        else f"{part.attribute}: {part.stored or part.reason}"
        for part in unlike
    )
    return clipped(differences or match.text or " → ".join(match.solution), 100)
