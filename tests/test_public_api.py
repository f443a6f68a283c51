"""The public API explains itself: named parameters, clear errors and a current reference."""

import inspect

import pandas as pd
import pytest

import creek
from scripts import api_reference

RECORDS = [
    {"noise": noise, "heat": heat, "cause": cause}
    for noise, heat, cause in [("loud", "hot", "bearing"), ("quiet", "cold", "seal")] * 5
]


@pytest.fixture(scope="module")
def kb():
    return creek.build(RECORDS, diagnosis="cause", findings=["noise", "heat"])


def test_the_reference_is_current():
    written = api_reference.PAGE.read_text(encoding="utf-8")
    assert written == api_reference.page(), "run python scripts/api_reference.py"


def test_no_public_callable_takes_unnamed_keywords():
    vague = [
        name
        for name, function in api_reference.public_callables()
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind is parameter.VAR_KEYWORD and "Unpack[" not in str(parameter.annotation)
    ]
    assert not vague


def test_the_results_have_the_exported_types(kb):
    assert isinstance(kb.ask({"noise": "loud"}), creek.Answer)
    assert isinstance(kb.info(), creek.Info)
    assert isinstance(kb.retain(RECORDS[0], dry_run=True), creek.Receipt)
    assert {*creek.__all__} <= {*dir(creek)}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda kb: creek.build(RECORDS, diagnosys="cause"), "Did you mean `diagnosis`"),
        (lambda kb: creek.prepare(RECORDS, shet="a"), "Did you mean `sheet`"),
        (lambda kb: kb.retain(RECORDS[0], dryrun=True), "Did you mean `dry_run`"),
        (lambda kb: kb.sync(RECORDS, header_row="1"), "`header_row` of `sync` must be a whole"),
        (lambda kb: kb.ask(["loud"], k="3"), "`k` of `ask` must be a whole number, not str"),
        (lambda kb: creek.open(3), "`name` of `open` must be text or a path, not int"),
    ],
)
def test_a_call_that_does_not_fit_gets_a_clear_error(kb, call, message):
    with pytest.raises(creek.CreekError, match=message):
        call(kb)


@pytest.mark.parametrize("blank", [float("nan"), pd.NA])
def test_a_blank_cell_of_a_data_frame_passes_for_none(kb, blank):
    assert kb.ask(["loud"], text=blank).diagnoses == kb.ask(["loud"]).diagnoses


@pytest.mark.parametrize("odd", [object(), len])
def test_an_odd_object_is_refused_and_not_stored_as_its_repr(kb, odd):
    record = RECORDS[0] | {"noise": odd}
    with pytest.raises(creek.CreekError):
        kb.retain(record, dry_run=True)
    with pytest.raises(creek.CreekError):
        creek.build([*RECORDS, record], diagnosis="cause")


def test_bytes_are_decoded_in_a_table_and_refused_in_a_record():
    kb = creek.build([*RECORDS, RECORDS[0] | {"noise": b"rattle"}], diagnosis="cause")
    assert {*kb.cases.to_frame()["noise"]} == {"loud", "quiet", "rattle"}
    with pytest.raises(creek.CreekError, match="noise: a cell cannot hold bytes"):
        kb.retain(RECORDS[0] | {"noise": b"hum"})
