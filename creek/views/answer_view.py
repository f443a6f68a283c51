"""The view model of an answer: its sections, rows and wording, decided once.

The terminal, the Ask page, the report and a notebook all render this model, and know nothing of
`Answer`. To add a section, write a function that returns a `Section`, and list it in `answer_view`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from creek.cases.answer.answer import Answer, Match
from creek.cases.answer.inquiry import item_of, subject_of
from creek.cases.consult.questions import SETTLED, Question, Reply
from creek.cases.reuse.advice import Advice
from creek.cases.reuse.solutions import Solution, Step
from creek.core.messages import PYTHON, Dialect, worded
from creek.core.wording import counted, percent, range_in_words
from creek.views.asset_view import A_RECORD, AssetWording, verdict_tag
from creek.views.explanation_graphs import Graph, grounds
from creek.views.match_view import MatchView, Tag
from creek.warehouse.column import NOT_APPLICABLE

# How many rows of each list an answer in brief shows. Together they fill one terminal screen.
_DIAGNOSES = 4
_GROUPS = 3
_RULES = 2
_RISKS = 2
_CHECKS = 2
_NEXT_EVENTS = 3
_ACTIONS = 5
_RECORDED_ACTIONS = 3
_CAUTIONS = 2
_CASES = 4
_RIVALS = 3
_PAST_CASES = 3

_NEGLIGIBLE = 0.005
"""A diagnosis with less than this part of the leading one's share is not shown in brief."""

_LONGEST_HISTORY = 30
"""Even a full answer lists only so many of an asset's cases, and so many repeats."""

_CONTENDER = 0.2
"""A diagnosis with this part of the leading one's share is worth confirming."""

_NEW_STEPS = ("added", "substituted")
"""The kinds of step that the adapted case did not have."""


@dataclass(frozen=True)
class Row:
    """One line of a list. A renderer leaves out whatever is empty."""

    label: str
    figure: str = ""
    """A share or a count, in words."""
    share: float | None = None
    """The length of a bar, from 0 to 1."""
    tag: Tag | None = None
    detail: str = ""
    case: str = ""
    """The id of a case that the row cites."""
    match: MatchView | None = None
    """The match that the row stands for."""
    note: str = ""
    """A second line, which is never cut short."""


@dataclass(frozen=True)
class ReplyView:
    """A likely reply to a question."""

    label: str
    """The reply as it can be typed."""
    words: str
    item: str
    """The finding that it states."""
    probability: str
    outcome: str
    """The diagnosis that would lead after it, with its share."""
    changes_leader: bool


@dataclass(frozen=True)
class QuestionView:
    """Something to check, with its likely replies."""

    title: str
    test: str
    effort: str
    """The test, the information and the cost, in words."""
    prospect: str
    """What a likely reply would tell."""
    replies: Sequence[ReplyView]
    subject: str
    """The name by which an `Inquiry` passes it over."""
    opening: str
    """The start of any other reply. A question with only yes and no has none."""


@dataclass(frozen=True)
class Block:
    """A list in one layout. Questions and cases have their own views, and the rest have `Row`s."""

    layout: Literal["list", "shares", "steps", "questions", "cases"]
    rows: Sequence[Row] | Sequence[QuestionView] | Sequence[MatchView]
    brief: int | None = None
    """How many rows an answer in brief shows, if not all."""

    @property
    def hidden(self) -> int:
        """How many rows an answer in brief leaves out."""
        return len(self.rows) - len(self.rows[: self.brief])


@dataclass(frozen=True)
class Section:
    """One part of an answer, under a heading."""

    topic: str
    """Sections of one topic stand together, and the page's styles go by it."""
    title: str
    hint: str = ""
    """A remark on the title, without a capital or a full stop."""
    blocks: Sequence[Block] = ()
    remark: str = ""
    """A sentence that follows the rows."""
    graph: Callable[[], Graph] | None = None
    """Makes a picture. Only a renderer that can show one pays for it."""
    is_aside: bool = False
    """Whether it goes in the narrow column of a page."""
    is_background: bool = False
    """Whether one terminal screen does without it."""


@dataclass(frozen=True)
class AnswerView:
    """An answer in words."""

    notes: Sequence[str]
    sections: Sequence[Section]
    source: str
    """The knowledge base, its revision and its size."""


def answer_view(answer: Answer, dialect: Dialect = PYTHON, *, to_share: bool = False) -> AnswerView:
    """Return the view model of an answer, without its empty sections.

    Args:
        answer: The answer to show.
        dialect: How the interface names the options and operations in notes.
        to_share: Whether to leave out private columns, since the view will be passed around.
    """
    snapshot = answer._retriever.snapshot
    view_of: Callable[[Match], MatchView] = MatchView
    if to_share:
        quotable = not any(narrative.private for narrative in snapshot.schema.texts)
        view_of = partial(MatchView, private=frozenset(snapshot.schema.private), quotable=quotable)
    wording = AssetWording(snapshot.schema, frozenset(snapshot.schema.private if to_share else ()))
    sections = [
        _diagnoses(answer),
        _groups(answer),
        _rules(answer),
        _risks(answer),
        _next_events(answer),
        _history(answer, wording),
        *_repair(answer.solution, wording),
        _other_remedies(answer),
        _checks(answer),
        _questions(answer),
        _grounds(answer),
        _cases(answer, view_of),
        _rivals(answer, view_of),
    ]
    return AnswerView(
        notes=[worded(note, dialect) for note in answer.notes],
        sections=list(filter(None, map(_unless_empty, sections))),
        source=f"{snapshot.name}, revision {answer.revision}, "
        + counted(len(snapshot.cases), "case"),
    )


def question_view(question: Question, answer: Answer) -> QuestionView:
    """Return the view model of one of an answer's questions."""
    leader = next(iter(answer.diagnoses), None)
    replies = [_reply(question, reply, leader) for reply in question.replies]
    if leader is None:
        prospect = ", ".join(reply.words for reply in replies)
    else:
        # The likeliest reply that would change the leading diagnosis; or else, the likeliest.
        telling = max(replies, key=lambda r: (r.label != str(NOT_APPLICABLE), r.changes_leader))
        prospect = f"{telling.words} → {telling.outcome}"
    title = question.finding or answer._retriever.snapshot.schema.title(question.attribute)
    worth = f"{question.information:.2f} bits, cost {question.cost:g}"
    return QuestionView(
        title=f"{title} in {question.unit}" if question.unit else title,
        test=question.test or "",
        effort=f"{question.test}; {worth}" if question.test else worth,
        prospect=prospect,
        replies=replies,
        subject=subject_of(question),
        opening="" if question.finding else f"{question.attribute}=",
    )


def _reply(question: Question, reply: Reply, leader: str | None) -> ReplyView:
    return ReplyView(
        label=reply.reply,
        words=range_in_words(reply.reply),
        item=item_of(question, reply.reply),
        probability=percent(reply.probability),
        outcome=reply.outcome,
        changes_leader=reply.diagnosis not in (None, leader),
    )


def _unless_empty(section: Section) -> Section | None:
    blocks = [block for block in section.blocks if block.rows]
    return replace(section, blocks=blocks) if blocks or section.remark or section.graph else None


def _diagnoses(answer: Answer) -> Section:
    causes = answer._retriever.snapshot.causes
    diagnosed = [(match.diagnosis, match) for match in reversed(answer.matches) if match.diagnosis]
    best_cases = {name: match for label, match in diagnosed for name in causes.names(label)}
    best_cases |= answer.rivals
    rows = []
    for label, share in answer.diagnoses.items():
        best = best_cases.get(label)
        cited = f"best case {best.id} ({best.score:.2f})" if best else ""
        rows.append(Row(label, percent(share), share, detail=cited))
    is_recorded = bool(
        answer._retriever.models.diagnoses or answer._retriever.snapshot.background.cases
    )
    least = _NEGLIGIBLE * max(answer.diagnoses.values(), default=0)
    notable = sum(share >= least for share in answer.diagnoses.values())
    hint = "shares among recorded failures like this"
    if answer._retriever.diagnoses.membership.is_joint:
        hint += "; one may have several"
    return Section(
        "diagnoses",
        "Likely diagnoses",
        hint if is_recorded else "by the net alone",
        [Block("shares", rows, min(notable, _DIAGNOSES))],
        remark=answer.tally,
    )


def _groups(answer: Answer) -> Section:
    rows = [Row(name, percent(share), share) for name, share in answer.groups.items()]
    classes = Block("shares", rows, _GROUPS)
    hint = "each with all the diagnoses in it"
    return Section("diagnoses", "By class", hint, [classes])


def _rules(answer: Answer) -> Section:
    rules = Block("list", [Row(str(rule)) for rule in answer.rules], _RULES)
    return Section("diagnoses", "Rules that fire", blocks=[rules], is_aside=True)


def _risks(answer: Answer) -> Section:
    rows = []
    for risk in answer.risks:
        tests = "; ".join(answer.advice.get(risk.diagnosis, Advice()).checks)
        rows.append(Row(risk.diagnosis, percent(risk.share), detail=tests or risk.check))
    risks = Block("list", rows, _RISKS)
    hint = "each with the check that would rule it out"
    return Section("diagnoses", "Less likely, but grave", hint, [risks], is_aside=True)


def _next_events(answer: Answer) -> Section:
    events = Block("list", [Row(str(event)) for event in answer.sequels], _NEXT_EVENTS)
    hint = "in the cases that began alike"
    return Section("events", "What came next", hint, [events], is_aside=True)


def _history(answer: Answer, wording: AssetWording) -> Section:
    history = answer.history if wording.shows_history else ()
    repeats = [case for case in history if case.same_trouble]
    listed = {*history[:_LONGEST_HISTORY], *repeats[:_LONGEST_HISTORY]}
    has_several = len({case.asset for case in history}) > 1
    rows = [
        Row(
            f"{case.asset}: {wording.line(case)}" if has_several else wording.line(case),
            wording.date(case),
            tag=Tag("same", "warn") if case.same_trouble else None,
            case=case.id,
        )
        for case in history
        if case in listed
    ]
    return Section(
        "history",
        wording.title(history),
        f"{counted(len(history), 'case')}, the latest first",
        [Block("list", rows, _PAST_CASES)],
        remark=wording.repeat(history, next(iter(answer.diagnoses), None)),
        is_aside=True,
    )


def _repair(solution: Solution, wording: AssetWording) -> Iterator[Section]:
    """Yield the steps to take and the actions to choose among. The cautions close the last."""
    sections = []
    if solution.in_order or solution.dropped:
        sections.append(_steps(solution, wording))
    if solution.alternatives or solution.check_outs:
        sections.append(_actions(solution, wording))
    *earlier, last = sections or [Section("repair", "What did not work")]
    dropped = [_step(step, Tag("dropped", "warn")) for step in solution.dropped]
    failed = [_step(step, Tag("beware", "bad")) for step in solution.warnings]
    # An answer in brief has some of each, so that many dropped steps never hide a failed one.
    foremost = [*dropped[:_CAUTIONS], *failed[:_CAUTIONS]]
    cautions = [*foremost, *dropped[_CAUTIONS:], *failed[_CAUTIONS:]]
    yield from earlier
    yield replace(last, blocks=[*last.blocks, Block("list", cautions, len(foremost))])


def _steps(solution: Solution, wording: AssetWording) -> Section:
    rows = []
    for step in solution.in_order:
        is_new = solution.case and step.kind in _NEW_STEPS
        rows.append(_step(step, Tag(step.kind, "accent") if is_new else None))
    title = f"What to do if it is {solution.diagnosis}" if solution.diagnosis else "What to do"
    origin = f"adapted from {solution.case}" if solution.case else "by the net alone"
    record = wording.track_record(solution.lasting, solution.cost)
    remark = f"After these steps: {record}." if record else ""
    remark += f" {A_RECORD}" if solution.lasting else ""
    return Section("repair", title, origin, [Block("steps", rows)], remark)


def _actions(solution: Solution, wording: AssetWording) -> Section:
    rows = [
        Row(
            step.step,
            f"{step.support}\N{MULTIPLICATION SIGN}" if step.support else "",
            detail="" if step.support else step.reason,
            tag=verdict_tag(step.lasting),
            case=step.case or "",
            note=wording.track_record(step.lasting, step.cost),
        )
        for step in solution.alternatives
    ]
    title = "What was tried, not known to have worked" if solution.is_unclear else "What was done"
    hint = f"in {counted(solution.cases, 'similar case')}"
    if solution.diagnosis:
        hint += f" of {solution.diagnosis}"
    remarks = []
    if solution.check_outs:
        remarks.append(f"{solution.check_outs} of them recorded a check and no repair.")
    if any(step.lasting for step in solution.alternatives):
        remarks.append(A_RECORD)
    # A repair with a track record takes two lines.
    brief = _RECORDED_ACTIONS if any(row.note for row in rows) else _ACTIONS
    return Section("repair", title, hint, [Block("list", rows, brief)], " ".join(remarks))


def _step(step: Step, tag: Tag | None) -> Row:
    reason = step.reason if step.case else f"{step.reason}; from the net"
    if step.kind == "failed" and step.lasting:
        reason = step.grounds
    return Row(step.step, tag=tag, detail=reason, case=step.case or "")


def _contenders(answer: Answer) -> dict[str, Advice]:
    """Return the net's advice for the diagnoses that are nearly as likely as the leading one."""
    least = _CONTENDER * max(answer.diagnoses.values(), default=0)
    return {name: own for name, own in answer.advice.items() if answer.diagnoses[name] >= least}


def _other_remedies(answer: Answer) -> Section:
    """Return the net's remedies for the contenders that have no case to show one."""
    shown = {answer.solution.diagnosis, *answer.rivals, *(m.diagnosis for m in answer.matches)}
    rows = [
        Row(label, detail="; ".join(advice.remedies))
        for label, advice in _contenders(answer).items()
        if advice.remedies and label not in shown
    ]
    return Section(
        "repair", "If it is something else", "from the net", [Block("list", rows, _RIVALS)]
    )


def _checks(answer: Answer) -> Section:
    rows = [
        Row(label, detail="; ".join(advice.checks))
        for label, advice in _contenders(answer).items()
        if advice.checks
    ]
    checks = Block("list", rows, _CHECKS)
    return Section("checks", "How to confirm", "from the net", [checks], is_aside=True)


def _questions(answer: Answer) -> Section:
    questions = [question_view(question, answer) for question in answer.questions]
    section = Section("questions", "What to check next", is_aside=True)
    if questions:
        hint = "the most telling first"
        return replace(section, hint=hint, blocks=[Block("questions", questions)])
    # Where no finding is left to ask for, the net may still have a test.
    is_settled = len(answer.diagnoses) > 1 and not _checks(answer).blocks[0].rows
    return replace(section, remark=SETTLED) if is_settled else section


def _grounds(answer: Answer) -> Section:
    leader = next(iter(answer.diagnoses), None)
    return Section(
        "why",
        f"Why {leader}",
        blocks=[Block("list", [Row(str(support)) for support in answer.support])],
        graph=(lambda: Graph(grounds(answer))) if leader else None,
        is_background=True,
    )


def _cases(answer: Answer, view_of: Callable[[Match], MatchView]) -> Section:
    cases = Block("cases", list(map(view_of, answer.matches)), _CASES)
    return Section("matches", "Best cases", blocks=[cases])


def _rivals(answer: Answer, view_of: Callable[[Match], MatchView]) -> Section:
    rows = [
        Row(label, detail=f"scores {match.score:.2f}", case=match.id, match=view_of(match))
        for label, match in answer.rivals.items()
    ]
    hint = "the best case for each other diagnosis"
    rivals = Block("list", rows, _RIVALS)
    return Section("rivals", "Rivals", hint, [rivals], is_aside=True, is_background=True)
