import csv
import json
from html.parser import HTMLParser

import pytest

from creek import CreekError
from creek.experiments import evaluate
from tests.experiments import simulated

ODD = "=<b>50%_\\&"


@pytest.fixture(scope="module")
def odd():
    """An evaluation in which every name that the user gives looks like markup or a formula."""
    frame = simulated.table()
    for column in "id", "mark", "story", "cause":
        frame[column] = "<b>" + frame[column]
    options = {"functions": {ODD: simulated.same_mark}, "findings": 2, "words": 1, "curve": [5, 20]}
    return evaluate(simulated.build(frame), methods="matching", **options)


def saved(evaluation, path):
    evaluation.save(path)
    return path.read_text("utf-8")


def test_csv_and_json_hold_every_figure_and_no_formula(odd, tmp_path):
    rows = list(csv.DictReader(saved(odd, tmp_path / "a.csv").splitlines()))
    figures = [*odd.figures, *odd.curve]
    assert [float(row["value"]) for row in rows[:-2]] == [figure.value for figure in figures]
    assert {row["method"] for row in rows} == {"matching", "'" + ODD}
    assert json.loads(saved(odd, tmp_path / "a.json"))["figures"] == [
        figure.to_dict() for figure in odd.figures
    ]
    assert odd.to_frame().shape == (16, 9)


def test_latex_is_escaped(odd, tmp_path):
    row = r"=\textless{}b\textgreater{}50\%\_\textbackslash{}\& & "
    assert f"\n{row}{odd.figure(ODD, 'precision').value:.3f}" in saved(odd, tmp_path / "a.tex")


def test_the_report_stands_alone_and_users_text_stays_text(odd, tmp_path):
    tags, attributes, texts = [], set(), []

    class Page(HTMLParser):
        def handle_starttag(self, tag, attrs):
            tags.append(tag)
            attributes.update(dict(attrs))

        def handle_data(self, data):
            texts.append(data)

    Page().feed(saved(odd, tmp_path / "a.html"))
    assert not {"b", "script", "link", "img"} & set(tags)
    assert not {"src", "href"} & attributes
    assert tags.count("svg") == 8 + 8 + 2 + 2
    assert {ODD, odd.methods[ODD].worst[0].query, "Confusion", "Learning curves"} <= set(texts)


def test_nothing_is_overwritten_unless_told(evaluation, tmp_path):
    (tmp_path / "a.csv").write_text("mine")
    with pytest.raises(CreekError, match="exists"):
        evaluation.save(tmp_path / "a.csv")
    with pytest.raises(CreekError, match="exists"):
        evaluation.save_trec(tmp_path)
    assert (tmp_path / "a.csv").read_text() == "mine"


def test_a_saved_experiment_repeats_exactly(kb, evaluation, tmp_path):
    evaluation.save(tmp_path / "a.yaml")
    assert evaluate(kb, tmp_path / "a.yaml").figures == evaluation.figures
    assert evaluate(kb, tmp_path / "a.yaml", methods="matching", k=3).titles["precision"] == "P@3"


def test_a_run_that_is_read_back_scores_as_its_method_did(kb, tmp_path):
    evaluate(kb, methods="matching", findings=2).save_trec(tmp_path / "trec")
    found = evaluate(kb, methods="matching", findings=2, runs=tmp_path / "trec" / "matching.run")
    assert {figure.difference for figure in found.figures_of("matching.run").values()} == {0}


def test_an_experiment_finds_its_queries_and_judgements_beside_it(kb, tmp_path):
    depth = kb.cases["leak 4"]["depth"]
    (tmp_path / "q.csv").write_text(f"id,depth\n007,{depth}\n008,{depth}\nunjudged,5\n")
    (tmp_path / "qrels").write_text("007 0 leak%204 2\n008 0 leak%204 0\n")
    (tmp_path / "a.yaml").write_text(
        "methods: [matching, creek]\nqueries: q.csv\njudgements: qrels"
    )
    found = evaluate(kb, tmp_path / "a.yaml")
    assert [found.figure(method, "mrr").value for method in found.methods] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("judgements", "leak%201 0 leak%202", "line 1: write it as QUERY 0 CASE GRADE"),
        ("judgements", "\nleak%201 0 nowhere 1", 'line 2: no case "nowhere"'),
        ("judgements", "leak%201 0 leak%202 1\n" * 2, "line 2: leak 2 stands twice"),
        ("judgements", "q1 0 leak%202 1", "`queries`"),
        ("judgements", "", "is empty"),
        ("runs", "leak%201 Q0 leak%202 1 nan x", "line 1: write it as"),
        ("runs", "q1 Q0 leak%202 1 1 x", "answers none of the queries"),
        ("experiment", "- folds", "option: value"),
        ("experiment", "seed: soon", 'given: seed cannot be "soon"'),
        ("experiment", "functions: os:getcwd", 'no option "functions"'),
    ],
)
def test_a_faulty_file_is_refused_with_its_place(kb, tmp_path, option, content, message):
    (tmp_path / "given").write_text(content)
    with pytest.raises(CreekError, match=message):
        evaluate(kb, methods="matching", **{option: tmp_path / "given"})
