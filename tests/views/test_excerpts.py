"""The passage that matched, in each view."""

import json

import pytest
from rich.text import Text

import creek
from creek.views.answer_html import notebook_display, report
from creek.views.answer_terminal import answer_lines
from creek.views.answer_view import answer_view

STORY = "The crew was called at night. " * 12 + "A <b>crack</b> was found at the flange."


@pytest.fixture(scope="module")
def answer():
    records = [{"story": f"{STORY} Job {number}."} for number in range(4)]
    return creek.build(records, text=["story"]).ask(text="cracked flange")


def test_the_terminal_marks_the_words_of_every_case_that_it_shows(answer):
    lines = answer_lines(answer_view(answer), full_option="--all")
    texts = (line for line in lines if isinstance(line, Text))
    marked = [t.plain[s.start : s.end] for t in texts for s in t.spans if "bold yellow" in s.style]
    assert marked == ["crack", "flange"] * 4


@pytest.mark.parametrize("render", [report, notebook_display])
def test_html_marks_the_words_and_escapes_the_rest(answer, render):
    assert "&lt;b&gt;<mark>crack</mark>&lt;/b&gt;" in render(answer)


def test_the_json_has_the_marks(answer):
    match = json.loads(answer.to_json())["matches"][0]
    assert [match["excerpt"][start:end] for start, end in match["marks"]] == ["crack", "flange"]
