"""An answer on one screen: what it is, what to do, what to check, and the cases behind that."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from creek.cli.match_view import matches_view
from creek.cli.sections import heading, lines
from creek.cli.terminal import bar, cautions, table, text

if TYPE_CHECKING:
    from creek.cases.answer.answer import Answer
    from creek.cases.answer.dialogue import Dialogue
    from creek.cases.answer.replay import Replay
    from creek.cases.consult.questions import Question
    from creek.cases.reuse.solutions import Solution, Step

_DIAGNOSES, _RISKS, _SEQUELS, _STEPS, _ACTIONS, _WARNINGS = 4, 2, 3, 6, 5, 2
_RULES = 2
_SIGNS = {"added": "+", "substituted": "+"}


def answer_view(answer: Answer, full: bool = False) -> Iterator[object]:
    """With `full`, nothing is left out or cut short."""
    yield from cautions(answer.notes)
    advice = [
        [*_diagnoses(answer, full), *_rules(answer, full), *_risks(answer, full)],
        [*_sequels(answer, full)],
        [*_solution(answer.solution, full)],
        [*_questions(answer, full)],
    ]
    for section in filter(None, advice):
        yield from [*section, ""]
    yield from matches_view(answer.matches, full, explained=1 if sum(map(len, advice)) > 12 else 2)


def batch_view(answers: list[Answer]) -> Iterator[object]:
    """A line for each query."""
    rows = []
    for number, answer in enumerate(answers, 1):
        label, share = next(iter(answer.diagnoses.items()), ("", None))
        cases = ", ".join(f"{match.id} ({match.score:.2f})" for match in answer.matches[:3])
        rows.append(
            (
                answer.id or number,
                label,
                "" if share is None else f"{share:.0%}",
                cases,
                " ".join(answer.notes),
            )
        )
    yield table([">query", "diagnosis", ">share", "best cases", "notes"], rows)


def replay_view(replay: Replay, full: bool = False) -> Iterator[object]:
    """What has changed, and then today's answer."""
    yield from [str(replay), ""]
    yield from answer_view(replay.answer, full)


def turn_view(dialogue: Dialogue) -> Iterator[object]:
    """Where the dialogue stands, and its question."""
    from creek.cases.consult.questions import SETTLED

    answer, question = dialogue.answer, dialogue.question
    likely = [f"{label} {share:.0%}" for label, share in answer.diagnoses.items()]
    yield ""
    if answer.findings:
        yield text(f"Stated: {'; '.join(answer.findings)}", "dim")
    yield text(f"So far: {', '.join((likely or [*map(str, answer.matches)])[:3])}", "dim")
    if question is None:
        yield f"{SETTLED} State a finding, or press Enter for the answer."
        return
    unit = f" in {question.unit}" if question.unit else ""
    yield heading(f"{question.subject}{unit}?", _effort(question))
    rows = (
        (f"{r.probability:.0%}", r.reply, f"→ {r.diagnosis} {r.share:.0%}" if r.diagnosis else "")
        for r in question.replies
    )
    yield from lines([">", "", ""], rows, full=True)


def _diagnoses(answer: Answer, full: bool) -> Iterator[object]:
    from creek.cases.consult.risks import percent

    best = {match.diagnosis: match for match in reversed(answer.matches)} | answer.rivals
    cited = {label: f"best case {m.id} ({m.score:.2f})" for label, m in best.items()}
    shown = list(answer.diagnoses.items())[: None if full else _DIAGNOSES]
    rows = [
        (percent(share), bar(share, 12), label, text(cited.get(label, ""), "dim"))
        for label, share in shown
        if full or share >= 0.005 * shown[0][1]
    ]
    if rows:
        yield heading("Likely diagnoses", "shares among recorded failures like this")
        yield from lines([">", "", "", ""], rows, full)
    reasons = [answer.tally] if answer.tally else []
    reasons += map(str, answer.support) if full else ()
    yield from lines([""], ([text(reason, "dim")] for reason in reasons), full=True)


def _rules(answer: Answer, full: bool) -> Iterator[object]:
    if shown := answer.rules[: None if full else _RULES]:
        yield heading("Rules that fire", _more(answer.rules, shown))
        yield from lines([""], ([str(rule)] for rule in shown), full=True)


def _risks(answer: Answer, full: bool) -> Iterator[object]:
    from creek.cases.consult.risks import percent

    shown = answer.risks[: None if full else _RISKS]
    if shown:
        yield heading("Less likely, but grave", _more(answer.risks, shown))
        rows = ((percent(risk.share), text(risk.diagnosis, "red"), risk.check) for risk in shown)
        yield from lines([">", "", ""], rows, full=True)


def _sequels(answer: Answer, full: bool) -> Iterator[object]:
    if shown := answer.sequels[: None if full else _SEQUELS]:
        yield heading("What came next", _more(answer.sequels, shown))
        yield from lines([""], ([str(sequel)] for sequel in shown), full)


def _solution(solution: Solution, full: bool) -> Iterator[object]:
    steps, actions = solution.in_order, solution.alternatives[: None if full else _ACTIONS]
    if steps or solution.dropped:
        title = "What to do" + (f" if it is {solution.diagnosis}" if solution.diagnosis else "")
        origin = f"after {solution.case}" if solution.case else "by the net alone"
        added = solution.case and any(step.kind in _SIGNS for step in steps)
        yield heading(title, origin + "; + is added" * bool(added))
        if full or len(steps) <= _STEPS:
            rows = ((f"{n}.", _signed(s, solution), _why(s, full)) for n, s in enumerate(steps, 1))
            yield from lines([">", "", ""], rows, full)
        else:
            # A repair is never cut short: it gives up its reasons instead.
            yield from lines([""], [[" → ".join(_signed(s, solution) for s in steps)]], full=True)
    if actions:
        tried = "tried, not known to have worked" if solution.is_unclear else "done"
        yield heading(f"What was {tried}", f"in {solution.cases} similar cases")
        done = ((f"{s.support}×", text(s.case, "dim"), s.step) for s in actions)  # noqa: RUF001
        yield from lines([">", "", ""], done, full)
    if solution.warnings and not (steps or solution.dropped or actions):
        yield heading("What did not work")
    marked = [(text("dropped", "yellow"), step) for step in solution.dropped]
    marked = marked[: None if full else _WARNINGS]
    marked += [(text("beware", "red"), s) for s in solution.warnings[: None if full else _WARNINGS]]
    yield from lines(["", "", ""], ((mark, s.step, _why(s)) for mark, s in marked), full)


def _questions(answer: Answer, full: bool) -> Iterator[object]:
    from creek.cases.consult.questions import SETTLED

    if not answer.questions:
        if len(answer.diagnoses) > 1:
            yield text(SETTLED, "dim")
        return
    yield heading("What to check next", "and what a likely reply would tell")
    for question in answer.questions if full else ():
        yield heading(f"  {question.subject}", _effort(question))
        yield from lines(["", ""], (("", reply) for reply in question.replies), full)
    if not full:
        rows = (
            (text(q.subject).append(text(f" ({q.test})" * bool(q.test), "dim")), _told(q, answer))
            for q in answer.questions
        )
        yield from lines(["", ""], rows, full=True)


def _told(question: Question, answer: Answer) -> str:
    """The likeliest reply that would change the leading diagnosis; or else, the likeliest."""
    if not answer.diagnoses:
        return ", ".join(reply.reply for reply in question.replies)
    leader = next(iter(answer.diagnoses))
    reply = max(question.replies, key=lambda r: (r.reply != "n/a", r.diagnosis != leader))
    return f"{reply.reply} → {reply.diagnosis} {reply.share:.0%}"


def _effort(question: Question) -> str:
    test = f"{question.test}; " if question.test else ""
    return f"{test}{question.information:.2f} bits, cost {question.cost:g}"


def _signed(step: Step, solution: Solution) -> str:
    return (_SIGNS.get(step.kind, "") if solution.case else "") + step.step


def _why(step: Step, with_case: bool = False) -> object:
    return text(step.reason + f" ({step.case or 'from the net'})" * with_case, "dim")


def _more(whole: tuple[object, ...], shown: tuple[object, ...]) -> str:
    return f"{len(whole) - len(shown)} more with --all" if len(whole) > len(shown) else ""
