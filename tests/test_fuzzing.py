"""Whatever is typed or saved, a parser gives a result or a `CreekError`.

Each sample is damaged at random, by a fixed seed. `CREEK_FUZZ=20` runs twenty times as long.
"""

import os
import random
import re
import zipfile
from functools import cache
from pathlib import Path

import pytest

import creek
from creek import CreekError, bn_bridge, mining
from creek.experiments.files import read_experiment
from creek.experiments.trec import read_qrels, read_run
from creek.interchange.foreign import read_foreign
from creek.store.text import check_folder
from creek.warehouse.column import spell
from creek.warehouse.episodes import episodes
from creek.warehouse.keys import ForeignKey
from creek.warehouse.reader import read
from tests.interchange.test_mycbr import CASES, MODEL

LONGER = int(os.environ.get("CREEK_FUZZ", "1"))
PIECES = [
    *"\"',;:|\n\r\t\0 ()[]{}<>=!@#%&*?\\/.-+_^0179eE²٣é\ufeff\x85\u2028",
    *("..", ": ", "- ", "not ", "n/a", "nan", "inf", "1e999", "-1", "9" * 30, "9" * 5_000, "null"),
    *("0001-01-01", "9999-12-31 23:59:59.9", "!exact ", "&a ", "*a", "[]", "{}", '""', "\\ud800"),
    *("0", "1e-320", "1e308", "not " * 1_200, "(" * 1_200, "@1" * 1_200, "2147483648"),
]
_TOKEN = re.compile(r"\w+\s?|\W")


def damaged(sample, rng):
    """With one word or number changed, which gets past the syntax; or else cut up anywhere."""
    if rng.random() < 0.5:
        word = rng.choice([*re.finditer(r"[\w.]+", sample)])
        return sample[: word.start()] + rng.choice(["", *PIECES]) + sample[word.end() :]
    tokens = _TOKEN.findall(sample)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(tokens) + 1)
        end = at + rng.choice([0, 1, 1, 1, 2, 6])
        other = rng.choice(_TOKEN.findall(sample))
        repeated = "".join(tokens[at:end])[:8] * rng.choice([2, 2, 1_200])
        tokens[at:end] = [rng.choice(["", other, other, repeated, *rng.choices(PIECES, k=3)])]
    return "".join(tokens)


def saved(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8", newline="")
    return Path(name)


ROWS = [
    {
        "item": ["pipe", "weld"][n % 2],
        "size": f"{n} mm",
        "day": f"2020-03-{n + 10}",
        "marks": ["dent; rust", "rust"][n % 2],
        "steps": "0: noise; 2: heat",
        "fault": "ab"[n % 2],
    }
    for n in range(8)
]
FAMILY = {"parent": [("ann", "mary"), ("ann", "tom")], "female": ["ann", "mary"]}
FAMILY["daughter"] = [("mary", "ann")]
FOLDER = {
    "net.yaml": "description: Pumps\nlevel: high\nrelation-types:\n  feeds: {inverse: fed-by, "
    "strength: 0.4, carries: [causes], single: yes}\nconcepts:\n  fault: {severity: 0.5}\n"
    "  wear:\n    synonyms: [worn]\n    subclass-of: fault\n"
    "    causes: {whine: {strength: 0.8, source: rule}, low: 0.6}\n",
    "attributes.yaml": "noise: {values: [whine, hum], similarities: {hum: {whine: 0.7}}, cost: 2}\n"
    "flow:\n  unit: l/s\n  intervals: {low: [null, 5], high: [5, null]}\n"
    "  closeness: [[-1, 0], [0, 1]]\nday: {kind: date, weight: 1}\nmarks: {kind: set}\n"
    "cause: {role: diagnosis, values: {W: wear}}\n",
    "cases.yaml": "007: {noise: hum, flow: 3 l/s, day: 2020-03-14, marks: [a, b], cause: W}\n"
    "008:\n  day: !exact 18262.5\n  status: open\n  relevance: {hum: [sufficient, necessary]}\n",
    "cases.csv": "id,noise,flow,day,marks,status\n1,hum,low,14.03.2020,a; b,open\n2,,4,n/a,b,\n",
}


@cache
def base():
    findings = ["item", "size", "day", "marks"]
    return creek.build(ROWS, diagnosis="fault", findings=findings, events="steps")


def exported(name, write):
    """A sample that creek writes itself."""

    def sample():
        write(Path(name))
        return Path(name).read_text("utf-8")

    return sample


def query(text):
    str(base().ask(text.split(" & ")))


def table(name):
    def parse(text):
        found = read(saved(name, text))
        for column in found.columns.values():
            assert len([spell(column.kind, cell) for cell in column.cells()]) == len(found)

    return parse


def foreign(name):
    return lambda text: read_foreign(saved(name, text))


def network(suffix):
    def write(path):
        bn_bridge.write(bn_bridge.learn([{"a": n % 2, "b c": n % 2} for n in range(20)]), path)

    return exported(f"n{suffix}", write), lambda text: bn_bridge.read(saved(f"a{suffix}", text)), 5


def project(model, cases):
    with zipfile.ZipFile("a.prj", "w") as archive:
        archive.writestr("a.myCBR", model)
        archive.writestr("a.myCB", cases)
    read_foreign(Path("a.prj"))


def folder(name):
    def parse(text):
        for other, content in (FOLDER | {name: text}).items():
            saved(f"kb/{other}", content)
        if errors := [f for f in check_folder(Path("kb")).faults if f.severity == "error"]:
            raise CreekError(str(errors))

    return FOLDER[name], parse, 30


def mapping(text):
    saved("s/events.csv", "id,site,size\n1,a,2\n2,b,3\n")
    saved("s/sites.csv", "site,land\na,x\nb,y\n")
    read(saved("a.yaml", text))


def recipe(text):
    found = creek.Recipe.read(saved("a.json", text))
    return str(found), found.apply(ROWS, "training"), found.query(["size=3 mm", "item=pipe@0.7"])


def prepared():
    steps = creek.prepare(ROWS, decision="fault").discretise().group_by_decision()
    return steps.missing("majority").balance("up").recipe


def report(path):
    base().ask(["item=pipe@0.7", "size=2..4"], where={"marks": "rust"}).save(path)
    path.write_text(
        re.search('<script type="application/json".*?</script>', path.read_text(), re.S)[0]
    )


def log(span):
    events = [{"u": 1, "t": f"2020-01-0{n}", "e": e} for n, e in enumerate(["hum", "leak"], 1)]
    episodes(events, unit="u", time="t", event="e", failure="leak", after=span)


PUMPS = MODEL.format(seal=1, head=2)
PARSERS = {
    "query": ("not item=pipe@0.7 & marks=dent; rust@70% & steps=0: noise; 2: heat", query, 200),
    "range": ("size=1,5..20 mm & day>=2020-03", query, 200),
    "where": (
        "not item=pipe & marks=dent & size<5 & day=2020..2021",
        lambda text: base().ask(where=text.split(" & ")),
        200,
    ),
    "quantity": ("size=1 200.5 mm*lb**2/100 lb^2 & not weld", query, 200),
    "date": ("day=Sat, 14 Mar 2020 1:30:05.5 pm +01:00", query, 200),
    "record": (
        "item=pipe & size=2 in & day=14.03.2020 & steps=1: heat & status=open",
        lambda text: str(base().retain(text.split(" & "), dry_run=True)),
        60,
    ),
    "CSV": (
        'Title\n\nid;size;day;marks\n1;"1.250,5 bar";14.01.1970;a|b\n2;3 psi;2020-03-14 10:00;a\n',
        table("a.csv"),
        100,
    ),
    "ARFF": (
        "@relation r\n@attribute 'a b' {1, 2}\n@attribute c real\n@attribute d date\n"
        "@attribute e string\n@data\n2, 1.5, 2020-03-14, 'it\\'s' % note\n{1 4, 2 ?, 3 'a, b'}\n",
        table("a.arff"),
        200,
    ),
    "ROSETTA": ('a "b c" d\nInteger String Float(2)\n1 "x ""y" Undefined\n', table("a.ros"), 200),
    "JSON": (
        '{"a": [1, "x"], "b": {"c": 1.5}, "d": "x"}\n{"a": null, "d": 2}',
        table("a.json"),
        200,
    ),
    "BIF": network(".bif"),
    "XMLBIF": network(".xmlbif"),
    "NET": network(".net"),
    "myCBR model": (PUMPS, lambda text: project(text, CASES), 200),
    "myCBR cases": (CASES, lambda text: project(PUMPS, text), 100),
    "taxonomy by levels": ("Class,Kind\npump,screw\n,gear\nvalve,gate\n", foreign("a.csv"), 60),
    "taxonomy by parents": ("name,parent,notes\npump,,x\ngear,pump,y\n", foreign("a.csv"), 60),
    "taxonomy tree": (
        "name: pump\nchildren:\n- screw\n- {name: gear, weight: 0.5, children: [inner]}",
        foreign("a.yaml"),
        100,
    ),
    "RDF": (exported("n.ttl", lambda path: base().export(path)), foreign("a.ttl"), 30),
    **{name: folder(name) for name in FOLDER},
    "mapping": (
        "source: s\ntable: events\nid: [id]\nkeys: events(site) -> sites\nlookups: [sites]\n"
        "columns: {twice: size * 2}\nwhere: size > 1\ndrop: [site]\n",
        mapping,
        60,
    ),
    "key": ("failure(owner, site) -> plant(a, b)", ForeignKey.parse, 200),
    "experiment": (
        "methods: [matching, creek]\nfolds: 5\ncurve: [10, 40]\nseed: 7\nqueries: q.csv\n"
        "judgements: q.txt\n",
        lambda text: read_experiment(saved("a.yaml", text)),
        200,
    ),
    "judgements": (
        "q%201 0 1 2\nq2 0 3 -1\n",
        lambda text: read_qrels(saved("a", text), base().retriever.snapshot),
        100,
    ),
    "run": (
        "q1 Q0 1 1 0.5 x\n",
        lambda text: read_run(saved("a", text), base().retriever.snapshot),
        100,
    ),
    "modes": (
        "daughter(+p, +p) & parent(+p, -p) & parent(-p, +p) & female(+p)",
        lambda text: str(mining.foil(FAMILY, target="daughter", modes=text.split(" & "))),
        100,
    ),
    "Prolog": (
        "P(X, Y) :- Q(X), parent(Y, _), R('ann', #), female(-1.5).",
        lambda text: str(mining.rule_models(FAMILY, text, target="daughter")),
        100,
    ),
    "cedent": (
        "size=intervals:2 & item=only:pipe & fault=subsets:1",
        lambda text: mining.associations(
            ROWS,
            max_length=1,
            literals=dict(item.partition("=")[::2] for item in text.split(" & ")),
        ),
        60,
    ),
    "recipe": (exported("n.json", lambda path: prepared().save(path)), recipe, 150),
    "report": (
        exported("n.html", report),
        lambda text: str(base().replay(saved("a.html", text))),
        200,
    ),
    "time span": ("1.5 min", log, 40),
    "SPARQL": (
        'SELECT ?a { ?a rdfs:label "pipe" . FILTER((1 < 2)) } LIMIT 5',
        lambda text: str(base().sparql(text)),
        30,
    ),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("parser", PARSERS)
def test_damaged_input_is_read_or_refused(parser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sample, parse, rounds = PARSERS[parser]
    sample, rng, refused = sample() if callable(sample) else sample, random.Random(parser), 0
    parse(sample)
    for _ in range(rounds * LONGER):
        text = damaged(sample, rng)
        try:
            parse(text)
        except CreekError:
            refused += 1
        except Exception as error:
            error.add_note(f"on {text!r}")
            raise
    assert refused
