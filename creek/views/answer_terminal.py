"""Answers in a terminal. Each function yields the lines and tables for the caller to print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import cast

from rich.text import Text

from creek.cases.answer.answer import Answer
from creek.cases.answer.dialogue import Dialogue
from creek.cases.consult.questions import SETTLED
from creek.core.messages import Dialect, worded
from creek.core.wording import percent
from creek.text.excerpts import Excerpt
from creek.views.answer_view import AnswerView, Block, QuestionView, Row, Section, question_view
from creek.views.match_view import MatchView, Tag, Tone
from creek.views.terminal import bar, heading, lines, table, text

_STYLES: dict[Tone, str] = {
    "": "",
    "good": "green",
    "accent": "yellow",
    "extra": "cyan",
    "warn": "yellow",
    "bad": "red",
    "faint": "dim",
}

_MARK = "not dim bold yellow"
"""The style of a word that matched."""

_BAR_WIDTH = 12
"""The columns of a whole share, which leave room for a long name and its case."""

_STEPS = 6
"""A longer repair is written as one chain. It is never cut short, but gives up its reasons."""

_CROWDED = 18
"""After more lines of advice than this, the screen has room to explain one case and not two."""

_SIGNS = 12
"""A case on one line has a sign for so many of the stated findings."""

_NAMED = 3
"""So many cases or diagnoses are named where there is one line for them."""


def answer_lines(view: AnswerView, *, full: bool = False, full_option: str) -> Iterator[object]:
    """Yield an answer on one screen, or all of it if `full`. `full_option` asks for all of it."""
    for note in view.notes:
        yield text(note, "yellow")
    topic, height = None, 0
    for section in view.sections:
        if section.is_background and not (full and section.blocks):
            continue
        if topic not in (None, section.topic):
            yield ""
        topic = section.topic
        yield heading(section.title, _aside(section, None if full else full_option))
        for block in section.blocks:
            yield from _block(block, full, is_crowded=height > _CROWDED)
            height += len(block.rows[: block.brief]) + 1
        if section.remark:
            yield from lines([""], [[text(section.remark, "dim")]], wrap=True)


def batch_lines(answers: Sequence[Answer], dialect: Dialect) -> Iterator[object]:
    """Yield a table with a line for each query."""
    rows = []
    for number, answer in enumerate(answers, 1):
        label = next(iter(answer.diagnoses), None)
        leader = ("", "") if label is None else (label, percent(answer.diagnoses[label]))
        cases = ", ".join(f"{match.id} ({match.score:.2f})" for match in answer.matches[:_NAMED])
        notes = " ".join(worded(note, dialect) for note in answer.notes)
        rows.append((answer.id or number, *leader, cases, notes))
    yield table([">query", "diagnosis", ">share", "best cases", "notes"], rows)


def turn_lines(dialogue: Dialogue) -> Iterator[object]:
    """Yield where a dialogue stands, and its next question."""
    answer = dialogue.answer
    likely = [f"{label} {percent(share)}" for label, share in answer.diagnoses.items()]
    yield ""
    if answer.findings:
        yield text(f"Stated: {'; '.join(answer.findings)}", "dim")
    if answer.recognised:
        yield text(f"In your words: {'; '.join(answer.recognised)}", "dim")
    yield text(f"So far: {', '.join((likely or list(map(str, answer.matches)))[:_NAMED])}", "dim")
    if dialogue.question is None:
        yield f"{SETTLED} State a finding, or press Enter for the answer."
    else:
        yield from _question(question_view(dialogue.question, answer))


def _aside(section: Section, full_option: str | None) -> str:
    """Return a section's hint, with what the brief form of its first list needs said."""
    remarks = [section.hint]
    for block in section.blocks[:1]:
        if block.layout == "steps" and any(row.tag for row in cast(Sequence[Row], block.rows)):
            remarks.append("+ is added")
        elif block.layout == "cases" and full_option:
            remarks.append(f"{full_option} shows everything")
        elif block.layout == "list" and block.hidden and full_option:
            remarks.append(f"{block.hidden} more with {full_option}")
    return "; ".join(filter(None, remarks))


def _block(block: Block, full: bool, *, is_crowded: bool) -> Iterator[object]:
    if block.layout == "cases":
        return _cases(cast(Sequence[MatchView], block.rows), block.brief, full, is_crowded)
    shown = block.rows if full else block.rows[: block.brief]
    if block.layout == "questions":
        return _questions(cast(Sequence[QuestionView], shown), full)
    rows = cast(Sequence[Row], shown)
    return _steps(rows, full) if block.layout == "steps" else _rows(rows, full)


def _rows(rows: Sequence[Row], full: bool) -> Iterator[object]:
    cells = [
        (
            row.figure,
            "" if row.share is None else bar(row.share, _BAR_WIDTH),
            _tag(row.tag) if row.tag else "",
            # A row with a reason has no room for its case as well.
            text("" if row.detail else row.case, "dim"),
            row.label,
            _detail(row, full),
        )
        for row in rows
    ]
    # A row that cites a case can be looked up there. Any other would lose its point if cut.
    may_cut = all(row.case or row.share is not None for row in rows)
    columns, wrap = [">", "", "", "", "", ""], full or not may_cut
    if not any(row.note for row in rows):
        yield from lines(columns, cells, wrap=wrap)
        return
    for row, own in zip(rows, cells, strict=True):
        yield from lines(columns, [own], wrap=wrap)
        if row.note:
            yield from lines(["", ""], [[" ", text(row.note, "dim")]], wrap=True)


def _steps(rows: Sequence[Row], full: bool) -> Iterator[object]:
    names = [f"+{row.label}" if row.tag else row.label for row in rows]
    if len(rows) > _STEPS and not full:
        return lines([""], [[" → ".join(names)]], wrap=True)
    cells = [
        (f"{number}.", name, _detail(row, full))
        for number, (name, row) in enumerate(zip(names, rows, strict=True), 1)
    ]
    return lines([">", "", ""], cells, wrap=full)


def _questions(questions: Sequence[QuestionView], full: bool) -> Iterator[object]:
    if full:
        for question in questions:
            yield from _question(question, indent="  ")
        return
    rows = []
    for question in questions:
        test = text(f" ({question.test})" if question.test else "", "dim")
        rows.append((text(question.title).append(test), question.prospect))
    yield from lines(["", ""], rows, wrap=True)


def _question(question: QuestionView, indent: str = "") -> Iterator[object]:
    yield heading(f"{indent}{question.title}?", question.effort)
    rows = [
        (indent + reply.probability, reply.label, reply.outcome and f"→ {reply.outcome}")
        for reply in question.replies
    ]
    yield from lines([">", "", ""], rows, wrap=True)


def _cases(
    cases: Sequence[MatchView], listed: int | None, full: bool, is_crowded: bool
) -> Iterator[object]:
    """Yield the first cases with their reasons, the next a line each, and the rest by name."""
    explained = 1 if is_crowded else 2
    if full:
        explained = len(cases)
    for rank, case in enumerate(cases[:explained], 1):
        yield from _explained(rank, case, full)
    rows = [
        (
            f"{rank}. {case.id}",
            case.score,
            case.label,
            case.where_and_when,
            _signs(case),
            _marked(case.gist, "dim"),
        )
        for rank, case in enumerate(cases[explained:listed], explained + 1)
    ]
    yield from lines(["", "", "", "", "", ""], rows, wrap=False)
    if rest := cases[explained + len(rows) :]:
        named = ", ".join(f"{case.id} {case.score}" for case in rest)
        yield from lines([""], [[text(f"then {named}", "dim")]], wrap=True)


def _explained(rank: int, case: MatchView, full: bool) -> Iterator[object]:
    facts = case.facts
    outcome = f"outcome: {facts.pop('Outcome')}" if "Outcome" in facts else ""
    aside = "; ".join(filter(None, [case.where_and_when, outcome]))
    yield heading(f"  {rank}. {case.id}  {case.score}  {case.label}".rstrip(), aside)
    reasons = case.every_reason if full else case.brief_reasons
    rows: list[Sequence[object]]
    rows = [(f"   {reason.adds}", _tag(reason.sign), reason.name, reason.why) for reason in reasons]
    said = {name: text(fact) for name, fact in facts.items()}
    if case.excerpt and (case.excerpt == case.narrative or not full):
        said["Narrative"] = _marked(case.excerpt)
    elif case.excerpt.marks:
        said = {"Passage": _marked(case.excerpt)} | said
    rows += [("", text(""), name.lower(), fact) for name, fact in said.items()]
    yield from lines([">", "", "", ""], rows, wrap=full)


def _marked(excerpt: Excerpt, style: str = "") -> Text:
    line = text(excerpt, style)
    for start, end in excerpt.marks:
        line.stylize(_MARK, start, end)
    return line


def _detail(row: Row, full: bool) -> Text:
    cites = full and row.detail and row.case
    return text(f"{row.detail} ({row.case})" if cites else row.detail, "dim")


def _signs(case: MatchView) -> Text:
    return text("").join(map(_tag, case.signs[:_SIGNS]))


def _tag(tag: Tag) -> Text:
    return text(tag.words, _STYLES[tag.tone])
