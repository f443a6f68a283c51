"""The library's own refusals, as a page words them."""

import contextlib
from functools import partial

import pytest

import creek
from creek.experiments import evaluate
from creek.knowledge_base import KnowledgeBase
from creek.web.dialect import in_page_words
from creek.web.jobs import Jobs


@pytest.mark.parametrize(
    ("attempt", "ending"),
    [
        (lambda kb: kb.ask({"has-failure": "key-seating"}), "or use it with “Limit the search”."),
        (lambda kb: kb.ask(["lithology>3"]), "Give a value, or make it a number."),
        (lambda kb: kb.edit.merge("lithology", "inclination"), "agree with “Settings” first."),
        (lambda kb: kb.retain({"id": "case-1", "torque": "high-torque"}), "or use “Replace”."),
        (lambda _: creek.init().networks.compile(), "Add some with the Net page."),
        (lambda _: evaluate(creek.open("car"), folds=100), "or lower “Folds”."),
    ],
)
def test_a_remedy_names_a_control_in_place_of_an_option_or_a_command(attempt, ending):
    with pytest.raises(creek.CreekError) as refusal:
        attempt(creek.init(source="drilling"))
    assert in_page_words(refusal.value).endswith(ending)


def test_a_failed_job_keeps_its_remedies():
    with contextlib.closing(Jobs()) as jobs:
        work = partial(KnowledgeBase.ask, findings={"has-failure": "key-seating"})
        job = jobs.start(creek.open("drilling"), work, kind="ask", title="Ask")
        job.wait()
    assert in_page_words(job.failure).endswith("“Limit the search”.")


@pytest.mark.parametrize(
    "message",
    ["", "a--b: is 3.5; or not?\nIt will pass.", 'no value "a. --where --x". Did you mean "--id"?'],
)
def test_plain_text_stays_as_it_is(message):
    assert in_page_words(message) == message


def test_a_remedy_is_left_out_where_the_page_lacks_its_control():
    with pytest.raises(creek.CreekError) as refusal:
        creek.open("drilling").ask({"has-failure": "key-seating"})
    assert "“Limit the search”" in in_page_words(refusal.value, ["Limit the search"])
    assert in_page_words(refusal.value, ["Findings"]).endswith("not a finding.")
