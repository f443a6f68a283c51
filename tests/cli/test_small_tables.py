"""The smallest tables and knowledge bases work in every command, or are explained."""

import shutil

import pytest

import creek

TABLES = {
    "nothing": "",
    "no rows": "item,size,fault\n",
    "one row": "item,size,fault\npipe,2,leak\n",
    "one column": "fault\nleak\ndent\nleak\n",
    "one diagnosis": "item,size,fault\n" + "pipe,2,leak\nweld,3.5,leak\nvalve,4,leak\n" * 4,
    "no diagnoses": "item,size,fault\npipe,2,\nweld,3,\n",
    "no findings": "item,size,fault\n,,leak\n,,dent\n",
}
LEARNERS = ["reducts", "approximations", "rules", "kex", "tree", "bayes"]
MEASURES = ["profile", "noise", "rank", "related"]
OF_EITHER = [
    *(f"mine {learner} {{}} --decision fault" for learner in LEARNERS),
    *(f"prepare {measure} {{}} --decision fault" for measure in MEASURES),
    "mine rules {} --decision fault --method dynamic --accuracy 0.8 --plot a.svg",
    "mine reducts {} --decision fault --method genetic",
    "mine associations {} --succedent fault --base 1 --draw a.svg",
    "mine itemsets {} --confidence 0.5",
    "mine classes {}",
    "prepare frequencies {} fault",
    "prepare search {} 1 --decision fault",
    "prepare fit {} --decision fault --missing mean --discretise entropy --balance up -o a.csv",
    "prepare fit {} --decision fault --sample .5 --stratified --select 1 --held-out a.csv -o b.csv",
    "bn learn {} -o a.bif",
]
OF_A_TABLE = [
    "build {} -o a.creek --diagnosis fault",
    "build {} -o a.creek",
    "build {} -o a.creek --diagnosis fault --findings item,size",
    "retain kb.creek {}",
    "sync kb.creek {}",
    "ask kb.creek --batch {}",
    "net import kb.creek {}",
    "episodes {} --unit item --time size --event fault --failure leak --after 1 -o a.csv",
    "mine clauses . --main t --decision fault",
    "mine queries . --main t",
    "mine virtual . --main t",
]
OF_A_BASE = [
    *(f"{words} {{}}" for words in ("info", "history", "undo", "redo", "evaluate")),
    *(f"net {word} {{}}" for word in ("check", "show")),
    *(f"cases {word} {{}}" for word in ("list", "audit", "drift")),
    *(f"bn {word} {{}}" for word in ("show", "query", "validate")),
    *(f"mine {word} {{}}" for word in ("check", "indexes", "relevance")),
    *(f"export {{}} a{suffix}" for suffix in ("", ".csv", ".xlsx", ".parquet", ".ros", ".ttl")),
    "ask {} item=pipe size=2 --report a.html",
    "ask {} --text pipe",
    "retain {} item=tank fault=dent",
    "cases dismiss {} 1",
    "cases remove {} 1",
    "explain {} item=pipe fault",
    "proposals list {}",
    "bn show {} --similarity item",
    "bn export {} a.net",
    "mine links {} causes",
    "mine rules {} --propose",
    "mine classes {} --propose",
    "evaluate {} --leave-one-out --report a.html",
    "sparql {} ASK{{}}",
]


@pytest.fixture(scope="module")
def bases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bases")
    roles = {"diagnosis": "fault", "findings": ["item", "size"]}
    for name in ("one row", "one diagnosis", "no diagnoses", "no findings"):
        (folder / "t.csv").write_text(TABLES[name])
        creek.build(folder / "t.csv", path=folder / f"{name}.creek", **roles).close()
    (folder / "t.csv").write_text(TABLES["one column"])
    creek.build(folder / "t.csv", findings=["fault"], path=folder / "one column.creek").close()
    creek.init(folder / "nothing.creek").close()
    with creek.init(folder / "no rows.creek", source=folder / "one row.creek") as kb:
        kb.edit.remove_cases("1")
    return folder


def works_or_explains(ran):
    """Any other exception has failed the test already."""
    if ran.code == 2:
        return ran.err.splitlines()[-1].startswith(("error: ", " ")) and "Usage:" not in ran.err
    return ran.code == 0 and " nan" not in ran.out.lower()


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("source", ["t.csv", "kb.creek"])
def test_every_command_works_or_explains(source, table, bases, run, tmp_path, monkeypatch):
    is_table = source == "t.csv"
    for number, command in enumerate(OF_EITHER + (OF_A_TABLE if is_table else OF_A_BASE)):
        (folder := tmp_path / str(number)).mkdir()
        monkeypatch.chdir(folder)
        (folder / "t.csv").write_text(TABLES[table])
        shutil.copy(bases / f"{'one diagnosis' if is_table else table}.creek", "kb.creek")
        ran = run(*command.format(source).split())
        assert works_or_explains(ran), (command, ran)
