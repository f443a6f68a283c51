import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from creek.cases.model.casebase import Case, CaseBase
from creek.store.columns import blobs_of, cases_of
from creek.text.bm25 import Words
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
    base.words("text")
    for step in steps:
        cases = {id_: None if held is None else Case(id_, held) for id_, held in step.items()}
        base = cases_of(blobs_of(base.changed(cases, kinds)))
        expected = {id_: case for id_, case in (expected | cases).items() if case}
    assert {id_: base.get(id_) for id_ in base.ids} == expected
    assert base.some("pqrstu") == dict.fromkeys("pqrstu") | expected
    for column in base.columns.values():
        assert column.values.tolist() == Column.of(column.kind, column.cells()).values.tolist()
    afresh = Words.of(base.columns["text"].cells())
    assert np.allclose(base.words("text").bm25(["a", "é"]), afresh.bm25(["a", "é"]))


def test_the_first_queries_and_the_later_ones_score_as_bm25_is_defined():
    random = np.random.default_rng(0)
    texts = [random.choice(list("abcdefgh"), random.integers(1, 9)).tolist() for _ in range(2_500)]
    words, lengths = Words.of([" ".join(text) for text in texts]), np.array([*map(len, texts)])
    for word in "abcdefgha":
        counts = np.array([text.count(word) for text in texts])
        having = np.count_nonzero(counts)
        rarity = np.log1p((len(texts) - having + 0.5) / (having + 0.5))
        damping = 1.2 * (0.25 + 0.75 * lengths / lengths.mean())
        assert np.allclose(words.bm25([word]), rarity * counts / (counts + damping))


def test_codes_widen_when_the_values_outgrow_a_byte():
    column = Column.of("number", map(float, range(0, 500, 2)))
    more = [*map(float, range(-1, 30, 2)), None]
    assert column.extended(more).cells() == column.cells() + more
