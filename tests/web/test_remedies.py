"""The library's own refusals, as a page words them."""

import pytest

import creek
from creek.experiments import evaluate
from creek.web.remedies import in_page_words


@pytest.mark.parametrize(
    ("attempt", "ending"),
    [
        (lambda kb: kb.ask({"has-failure": "key-seating"}), "or use it with “Limit the search”."),
        (lambda kb: kb.ask(["lithology>3"]), "Give a value, or make it a number."),
        (lambda kb: kb.edit.merge("lithology", "inclination"), "agree in their Settings first."),
        (lambda kb: kb.retain({"id": "case-1", "torque": "high-torque"}), "or tick “Replace”."),
        (lambda _: creek.init().networks.compile(), "Add some on the Net page."),
        (lambda _: evaluate(creek.open("car"), folds=100), "or lower “Folds”."),
    ],
)
def test_a_remedy_names_a_control_in_place_of_an_option_or_a_command(attempt, ending):
    with pytest.raises(creek.CreekError, match="--|`creek") as refusal:
        attempt(creek.init(source="drilling"))
    assert in_page_words(str(refusal.value)).endswith(ending)


@pytest.mark.parametrize(
    "message",
    ["", "a--b: is 3.5; or not?\nIt will pass.", 'no value "a. --where --x". Did you mean "--id"?'],
)
def test_other_words_and_whatever_is_quoted_stay_as_they_are(message):
    assert in_page_words(message) == message
