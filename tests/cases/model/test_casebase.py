from hypothesis import given, settings
from hypothesis import strategies as st

from creek.cases.model.casebase import Case, CaseBase, join_texts
from creek.store.columns import blobs_of, cases_of
from creek.text.corpus import Corpus
from creek.warehouse.column import NOT_APPLICABLE, Column

symbols = st.sampled_from(["a", "b", "é", "a b"])
VALUES = {
    "symbol": symbols,
    "number": st.integers(-400, 400).map(lambda n: n / 4) | st.just("high"),
    "date": st.integers(0, 20_000).map(float),
    "text": st.lists(symbols, min_size=1, max_size=4).map(" ".join),
    "sequence": st.lists(symbols, min_size=1, max_size=3).map(tuple),
}
cells = st.fixed_dictionaries(
    {}, optional={k: v | st.just(NOT_APPLICABLE) for k, v in VALUES.items()}
)
edits = st.dictionaries(st.sampled_from("pqrstu"), st.none() | cells)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(edits, max_size=5))
def test_a_changed_case_base_equals_a_dict_of_cases(steps):
    kinds = {kind: kind for kind in VALUES}
    base, expected = CaseBase().with_columns(kinds), {}
    base.corpus(("text",))
    for step in steps:
        cases = {id_: None if held is None else Case(id_, held) for id_, held in step.items()}
        base = cases_of(blobs_of(base.changed(cases, kinds)))
        expected = {id_: case for id_, case in (expected | cases).items() if case}
    assert {id_: base.get(id_) for id_ in base.ids} == expected
    assert base.some("pqrstu") == dict.fromkeys("pqrstu") | expected
    for column in base.columns.values():
        assert column.values.tolist() == Column.of(column.kind, column.cells()).values.tolist()
    corpus = base.corpus(("text",))
    afresh = Corpus.of([join_texts([cell]) for cell in base.columns["text"].cells()])
    assert [corpus.spellings[t] for t in corpus.terms] == [
        afresh.spellings[t] for t in afresh.terms
    ]
    assert (corpus.keys == afresh.keys).all()


def test_codes_widen_when_the_values_outgrow_a_byte():
    column = Column.of("number", map(float, range(0, 500, 2)))
    more = [*map(float, range(-1, 30, 2)), None]
    assert column.extended(more).cells() == column.cells() + more
