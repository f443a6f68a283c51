"""However a table is written and saved, every command makes of it what it does of the clean one."""

import random

import pytest

import creek
from creek import bn_bridge, mining
from creek.core.errors import CreekError
from tests.warehouse.saving import GROUPS, HEADER, Page, simulated

FINDINGS = ["site", "item", "pressure", "cost", "opened", "marks"]
ROLES = {"diagnosis": "fault", "id": "id", "findings": FINDINGS, "text": "story"}
IDS = range(1, 31)


def knowledge(kb):
    attributes = [(a.name, a.role, a.kind, a.values) for a in kb.info().attributes]
    return attributes, kb.cases.to_frame().to_dict("list"), kb.ask({"item": "weld"}).diagnoses


def build(source, _):
    return knowledge(creek.build(source, **ROLES))


def retain(source, earlier):
    kb = creek.init(source=earlier)
    kb.retain(source)
    return knowledge(kb)


def batch(source, earlier):
    with creek.open(earlier) as kb:
        answers = kb.ask_many(source, k=3)
    return [(a.findings, a.diagnoses, [(m.id, m.score) for m in a.matches]) for a in answers]


def mine(source, _):
    rules = mining.rough_rules(source, "fault", attributes=FINDINGS)
    return [*map(str, rules)], rules.predict(source).tolist()


def prepare(source, _):
    prepared = creek.prepare(source, decision="fault", id="id").discretise()
    return str(prepared.recipe), prepared.to_frame().to_dict("list")


def learn(source, _):
    network = bn_bridge.learn(source, restarts=0)
    return network.variables, network.edges, [table.tolist() for table in network.tables]


DOORS = [build, retain, batch, mine, prepare, learn]


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    """A knowledge base of other cases."""
    folder = tmp_path_factory.mktemp("earlier")
    source = Page(simulated(range(101, 113))).save("csv", folder)
    creek.build(source, path=folder / "earlier.creek", **ROLES).close()
    return folder / "earlier.creek"


@pytest.fixture(scope="module")
def clean(earlier, tmp_path_factory):
    source = Page(simulated(IDS)).save("csv", tmp_path_factory.mktemp("clean"))
    return {door: repr(door(source, earlier)) for door in DOORS}


def varied(form, variants, folder):
    page = Page(simulated(IDS))
    for group in GROUPS[form]:
        for name in group.keys() & variants:
            group[name](page)
    return page.save(form, folder)


def trials():
    """Each variant alone in CSV; and in each form, seeded mixtures that take in every variant."""
    for form, groups in GROUPS.items():
        rng, alone = random.Random(form), [[name] for group in groups for name in group]
        dealt = [rng.sample(([*group, None] * 3)[:6], 6) for group in groups]
        for variants in [[], *alone * (form == "csv"), *zip(*dealt, strict=True)]:
            variants = [*filter(None, variants)]
            if "cp1252" in variants and "accents apart" in variants:
                variants.remove("accents apart")  # Windows-1252 has no such characters.
            yield pytest.param(form, variants, id=f"{form}: {', '.join(variants) or 'clean'}")


@pytest.mark.parametrize(("form", "variants"), list(trials()))
def test_each_door_gives_what_the_clean_file_gives(form, variants, tmp_path, earlier, clean):
    source = varied(form, variants, tmp_path)
    for door in DOORS:
        result = repr(door(source, earlier))
        for name in HEADER if "header case" in variants else ():
            result = result.replace(name.upper(), name)  # Results spell names as the user did.
        assert result == clean[door], door.__name__


def test_the_clean_file_is_read_as_it_was_written(tmp_path):
    case = creek.build(varied("csv", [], tmp_path), **ROLES).cases["005"]
    id_, site, item, pressure, cost, opened, marks, story, fault = simulated(IDS)[4]
    written = [id_, site, item, pressure, cost, str(opened), (*marks.split("; "),), story, fault]
    assert [case[name] for name in HEADER] == written
    assert site == "NA"


COMMANDS = {
    "build": "build {} -o new.creek --diagnosis fault --id id",
    "retain": "retain {kb} {} --dry-run",
    "batch": "ask {kb} --batch {}",
    "rules": "mine rules {} --decision fault",
    "reducts": "mine reducts {} --decision fault",
    "kex": "mine kex {} --decision fault",
    "tree": "mine tree {} --decision fault",
    "bayes": "mine bayes {} --decision fault",
    "classes": "mine classes {}",
    "associations": "mine associations {} --succedent fault",
    "baskets": "mine itemsets {} --item marks",
    "prepare": "prepare profile {}",
    "learn": "bn learn {}",
}


@pytest.fixture
def said(run, caplog, earlier, tmp_path, monkeypatch):
    """All that a command prints and logs of a file."""
    monkeypatch.chdir(tmp_path)

    def say(command, source):
        ran = run(*(word.format(source, kb=earlier) for word in COMMANDS[command].split()))
        return " ".join(f"{ran.out} {ran.err} {caplog.text}".split())

    return say


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_names_the_rows_that_it_skips(command, said, tmp_path):
    told = said(command, varied("csv", ["title", "header_again", "totals", "footnote"], tmp_path))
    for rows in ("rows 1 and 2, above", "row 14: the header", "row 36: totals", "row 38: a note"):
        assert f"skipped {rows}" in told


def in_doubt(page):
    for row in page.rows:
        row[HEADER.index("opened")] = f"0{1 + int(row[0]) % 3}/04/2020"


AMBIGUITIES = {
    "dates": (in_doubt, ['opened is "02/04/2020"', "--dates day-first"]),
    "ragged": (lambda page: page.rows[3].append("x"), ["row 5 has 10 cells", "--separator"]),
    "header": (
        lambda page: page.header.__setitem__(1, "Item"),
        ['both called "item"', "Rename one"],
    ),
}


@pytest.mark.parametrize("command", ["build", "retain", "batch", "rules", "prepare", "learn"])
@pytest.mark.parametrize("ambiguity", AMBIGUITIES)
def test_what_is_ambiguous_is_named_with_its_remedy(command, ambiguity, said, tmp_path):
    vary, phrases = AMBIGUITIES[ambiguity]
    vary(page := Page(simulated(IDS)))
    told = said(command, page.save("csv", tmp_path))
    assert [phrase for phrase in phrases if phrase not in told] == []


@pytest.mark.parametrize("door", [build, retain, prepare])
@pytest.mark.parametrize("form", GROUPS)
def test_a_repeated_id_is_named(door, form, tmp_path, earlier):
    page = Page(simulated(IDS))
    page.rows[8][0] = "007"
    with pytest.raises(CreekError, match=r'"007" (in each|comes twice)'):
        door(page.save(form, tmp_path), earlier)
