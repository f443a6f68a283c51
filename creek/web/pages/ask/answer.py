"""An answer: what it is, what to do, what to check, and the cases behind that."""

from collections.abc import Iterator

from creek.cases.answer.answer import Answer
from creek.cases.answer.inquiry import item_of, subject_of
from creek.cases.consult.questions import SETTLED, Question, Reply
from creek.cases.consult.risks import percent
from creek.cases.model.snapshot import Snapshot
from creek.cases.reuse.solutions import Solution, Step
from creek.core.markup import Markup, tag
from creek.core.wording import counted, sentence
from creek.views.explanation_graphs import grounds
from creek.warehouse.column import NOT_APPLICABLE
from creek.web.pages.ask.matches import matches_markup, rivals_markup
from creek.web.pages.ask.pieces import first_few, graph, link_to, listed, muted, section
from creek.web.remedies import in_page_words
from creek.web.widgets.live import act

_DIAGNOSES, _MOST_DIAGNOSES, _FEW = 4, 30, 3
_TAGS = {"added": "accent", "substituted": "accent", "dropped": "warn", "failed": "bad"}


def answer_markup(snapshot: Snapshot, answer: Answer, has_more: bool) -> Markup:
    """Two columns, which a narrow window or a printer makes into one."""
    main = _diagnoses(answer), _repair(answer.solution), _why(answer)
    side = _questions(answer), _risks(answer), _sequels(answer), _rules(answer)
    stamp = f"{snapshot.name}, revision {answer.revision}, {counted(len(snapshot.cases), 'case')}"
    return tag(
        "div",
        *(tag("p", in_page_words(note), class_="notice warn") for note in answer.notes),
        tag(
            "div",
            tag("div", *main, matches_markup(answer, has_more), class_="stack"),
            tag("div", *side, rivals_markup(answer), class_="stack"),
            class_="columns ask-columns ask-answer",
        ),
        muted(f"Answered from {stamp}.", "p"),
        class_="stack",
    )


def _diagnoses(answer: Answer) -> Markup:
    bars = [_bar(*pair) for pair in list(answer.diagnoses.items())[:_MOST_DIAGNOSES]]
    hint = f"Shares among recorded failures like this one. {answer.tally}".strip()
    shown = first_few(bars, _DIAGNOSES, "diagnoses", "ask-bars")
    return section("Likely diagnoses", hint, shown)


def _bar(label: str, share: float) -> Markup:
    fill = tag("div", class_="bar-fill", style=f"width: {share:.1%}")
    return tag(
        "li",
        tag("span", label, class_="bar-label"),
        tag("div", fill, class_="bar-track"),
        tag("span", percent(share), class_="bar-figure"),
    )


def _why(answer: Answer) -> Markup:
    chains = grounds(answer)
    dashed = [edge.dashed for chain in chains.values() for edge in chain]
    hints = (
        "A solid arrow is a relation in the net." * (not all(dashed)),
        "A dashed arrow says how many cases with that finding had this diagnosis." * any(dashed),
    )
    title = f"Why {next(iter(answer.diagnoses), '')}"
    support = listed([tag("li", sentence(str(one))) for one in answer.support], "muted small")
    return section(title, " ".join(hints), graph(chains), support, name="ask-why")


def _questions(answer: Answer) -> Markup:
    leader = next(iter(answer.diagnoses), None)
    asked = listed([_question(question, leader) for question in answer.questions], "ruled")
    if not answer.questions and len(answer.diagnoses) > 1:
        return section("What to check next", "", muted(SETTLED, "p"), name="ask-questions")
    return section("What to check next", "The most telling first.", asked, name="ask-questions")


def _question(question: Question, leader: str | None) -> Markup:
    title = question.subject + f" in {question.unit}" * bool(question.unit)
    buttons = [_reply(question, reply, leader) for reply in question.replies]
    if not question.finding:
        buttons.append(act("begin", f"{question.attribute}=", "Another…", class_="pill quiet"))
    asked = tag("div", tag("h3", f"{title}?"), muted(question.test and f"By {question.test}", "p"))
    pass_ = act("pass", subject_of(question), "Don't know", class_="pill quiet")
    return tag(
        "li",
        tag(
            "div",
            asked,
            tag("div", *buttons, class_="cluster"),
            pass_,
            class_="ask-question",
            role="group",
            aria_label=title,
        ),
    )


def _reply(question: Question, reply: Reply, leader: str | None) -> Markup:
    """A reply that would change the leading diagnosis says so."""
    then = f"{reply.diagnosis} {percent(reply.share)}" if reply.share is not None else ""
    turns = muted(f" → {then}") if then and reply.diagnosis != leader else ""
    words = "Does not apply" if reply.reply == str(NOT_APPLICABLE) else reply.reply
    tip = f"{percent(reply.probability)} likely" + f"; then {then}" * bool(then)
    return act("state", item_of(question, reply.reply), words, turns, class_="pill", title=tip)


def _risks(answer: Answer) -> Markup:
    risks = [
        tag(
            "li",
            tag("span", risk.diagnosis, class_="strong"),
            " ",
            tag("span", percent(risk.share), class_="tag bad"),
            muted(risk.check, "p"),
        )
        for risk in answer.risks
    ]
    hint = "Each with the finding that would do most to rule it out."
    shown = first_few(risks, _FEW, "risks")
    return section("Less likely, but grave", hint, shown, name="ask-risks")


def _rules(answer: Answer) -> Markup:
    rules = [tag("li", rule) for rule in answer.rules]
    return section("Rules that fire", "", first_few(rules, _FEW, "rules"), name="ask-risks")


def _sequels(answer: Answer) -> Markup:
    shown = first_few([tag("li", sequel) for sequel in answer.sequels], _FEW, "sequels")
    return section("What came next", "In the cases that began alike.", shown, name="ask-risks")


def _repair(solution: Solution) -> Markup:
    unproven = solution.is_unclear and not solution.in_order
    title = "Not known to have worked" if unproven else "What to do"
    if solution.diagnosis:
        title += f" if it is {solution.diagnosis}"
    origin = f"Adapted from {solution.case}." if solution.case else "By the net alone."
    steps = [_step(step, marked=bool(solution.case)) for step in solution.in_order]
    cautions = [_step(step, marked=True) for step in (*solution.dropped, *solution.warnings)]
    return section(
        title,
        origin * bool(steps),
        listed(steps, "ask-steps", "ol"),
        *_alternatives(solution),
        first_few(cautions, _FEW, "cautions"),
        name="ask-repair",
    )


def _alternatives(solution: Solution) -> Iterator[Markup]:
    if actions := [_step(step, marked=False) for step in solution.alternatives]:
        done = "tried" if solution.is_unclear else "done"
        yield tag("h3", f"What was {done} in {counted(solution.cases, 'similar case')}")
        yield first_few(actions, _FEW + 1, "actions")


def _step(step: Step, *, marked: bool) -> Markup:
    word = "beware" if step.kind == "failed" else step.kind
    colour = _TAGS.get(step.kind) if marked else None
    source = link_to(step.case) if step.case else "from the net"
    return tag(
        "li",
        *([tag("span", word, class_=f"tag {colour}"), " "] if colour else []),
        tag("span", step.step, class_="ask-step"),
        " ",
        tag("span", step.reason, " · ", source, class_="muted small"),
    )
