import dataclasses
import html
import re

import pytest
from rich.console import Console

import creek
from creek.core.messages import PYTHON
from creek.views import answer_html
from creek.views.answer_terminal import answer_lines, batch_lines
from creek.views.answer_view import Block, Row, Section, answer_view
from creek.views.html import render

HOSTILE = "<img src=x>{{7*7}}[bold]"


@pytest.fixture(scope="module")
def answer():
    stated = ["tight-spot", "high-pump-pressure", "has-events=tight-spot"]
    return creek.open("drilling").ask(stated)


def printed(lines):
    console = Console(width=400)
    with console.capture() as captured:
        console.print(*lines, sep="\n")
    return " ".join(captured.get().split())


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


RENDERERS = {
    "terminal": lambda view: printed(answer_lines(view, full=True, full_option="--all")),
    "page": lambda view: words(render("ask_answer.html", view=view, has_more=False, case_link=str)),
    "tables": lambda view: words(render("answer_notebook.html", view=view)),
}


@pytest.mark.parametrize("renderer", RENDERERS.values(), ids=RENDERERS)
def test_every_renderer_shows_every_section(answer, renderer):
    view = answer_view(answer)
    shown = renderer(view)
    assert {"Rivals", "What came next", "Less likely, but grave"} < {s.title for s in view.sections}
    assert [section.title for section in view.sections if section.title not in shown] == []
    for said in answer.risks[-1].check, answer.solution[0].reason, str(answer.sequels[-1]):
        assert said in shown


@pytest.mark.parametrize("renderer", RENDERERS.values(), ids=RENDERERS)
def test_a_new_section_needs_no_renderer_and_stays_text(answer, renderer):
    row = Row(HOSTILE, "3 times", detail="since May", case="c-7")
    section = Section("history", "Earlier failures", blocks=[Block("list", [row])])
    shown = renderer(dataclasses.replace(answer_view(answer), sections=[section]))
    for said in "Earlier failures", HOSTILE, "3 times", "since May", "c-7":
        assert said in shown


def test_a_share_is_never_rounded_up_to_certainty(answer):
    first, second = list(answer.diagnoses)[:2]
    sure = dataclasses.replace(answer, diagnoses={first: 0.999, second: 0.001})
    shown = [renderer(answer_view(sure)) for renderer in RENDERERS.values()]
    for text in [*shown, str(sure), printed(batch_lines([sure], PYTHON))]:
        assert ">99%" in text
        assert "100%" not in text


def test_the_brief_reasons_of_a_case_add_up_to_its_score(answer):
    (cases,) = next(s.blocks for s in answer_view(answer).sections if s.title == "Best cases")
    for case, match in zip(cases.rows, answer.matches, strict=True):
        added = sum(float(reason.adds) for reason in case.brief_reasons)
        assert added == pytest.approx(match.score, abs=0.005)


def test_a_report_names_the_rivals(answer):
    rivals = words(answer_html.report(answer)).partition("Rivals")[2]
    for label, match in answer.rivals.items():
        assert f"{label} scores {match.score:.2f} {match.id}" in rivals


def test_a_notebook_shows_an_answer_and_any_other_result(answer):
    assert answer.tally in words(answer._repr_html_())
    step = dataclasses.replace(answer.solution[0], step=HOSTILE)
    table = dataclasses.replace(answer.solution, steps=(step,) * 25)._repr_html_()
    assert words(table).count(HOSTILE) == 20
    assert "and 5 more" in table
