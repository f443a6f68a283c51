"""An edit and then an explained answer, on a generated net of ten times the paper's size.

python -m benchmarks.editing
"""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import creek
from benchmarks.timing import print_table
from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import Case
from creek.cases.model.snapshot import Snapshot
from creek.editing.change import Change
from creek.semnet.model import Concept

CONCEPTS, RELATIONS, CASES = 12_000, 24_000, 500
ATTRIBUTES, VALUES, FAULTS, STATES = 30, 4, 20, 200
REPEATS, TARGET_MS = 15, 100


def finding(attribute: int, value: int) -> str:
    """The name of a recorded finding."""
    return f"sign-{attribute}-{value}"


def generated(empty: Snapshot) -> Change:
    """Faults cause hidden states, which cause findings; all hang in one random taxonomy."""
    dice = random.Random(0)
    signs = [[finding(a, v) for v in range(VALUES)] for a in range(ATTRIBUTES)]
    faults = [f"fault-{i}" for i in range(FAULTS)]
    attributes = [
        Attribute(id=f"sign-{a}", name=f"sign-{a}", values={v: v for v in values})
        for a, values in enumerate(signs)
    ]
    attributes += [
        Attribute(id="fault", name="fault", role="diagnosis", values={f: f for f in faults})
    ]
    recorded = [name for a in attributes for name in (a.id, *a.values)]
    others = [f"concept-{i}" for i in range(CONCEPTS - len(recorded))]
    names = others + recorded

    links = {(name, "subclass-of", dice.choice(others[:i])) for i, name in enumerate(names) if i}
    states = others[-STATES:]
    effects = {state: dice.sample([s for some in signs for s in some], 2) for state in states}
    brings = {fault: dice.sample(states, 5) for fault in faults}
    links |= {(a, "causes", b) for a, some in (effects | brings).items() for b in some}
    while len(links) < RELATIONS:
        first, second = dice.sample(names, 2)
        links.add((first, dice.choice(["causes", "causes", "indicates", "part-of"]), second))
    relations = (
        empty.net.relation(*link, round(dice.uniform(0.4, 1), 2)) for link in sorted(links)
    )
    net = empty.net.changed(
        concepts={name: Concept(id=name, name=name) for name in names},
        relations={relation.key: relation for relation in relations},
    )

    cases = {}
    for number in range(CASES):
        fault = dice.choice(faults)
        seen = [dice.choice(values) for values in signs if dice.random() < 0.6]
        seen += [s for state in brings[fault] for s in effects[state] if dice.random() < 0.7]
        cells = {sign.rpartition("-")[0]: sign for sign in seen} | {"fault": fault}
        cases[f"case-{number}"] = Case(f"case-{number}", cells)
    schema = Schema({attribute.id: attribute for attribute in attributes})
    return Change.of("generated", empty, replace(empty, net=net, schema=schema), cases)


def written(path: Path) -> Path:
    """The file of the generated knowledge base, of which nothing stays in memory."""
    with creek.init(path) as kb:
        kb.edit.make(generated)
    return path


def edits(kb: creek.KnowledgeBase) -> dict[str, Callable[[int], object]]:
    """Each kind of edit, as a function of the repeat, so that every one is a real change."""
    edit = kb.edit
    return {
        "add a concept under a class": lambda i: edit.add(f"new-{i}", subclass_of="concept-7"),
        "link two hidden concepts": lambda i: edit.link(f"concept-{i}", "causes", "concept-900"),
        "link two recorded findings": lambda i: edit.link(finding(i, 0), "causes", finding(29, 1)),
        "set that link's strength": lambda i: edit.link(
            finding(i, 0), "causes", finding(29, 1), 0.5
        ),
        "unlink it": lambda i: edit.unlink(finding(i, 0), "causes", finding(29, 1)),
        "rename a recorded finding": lambda i: edit.rename(finding(i, 2), f"renamed-{i}"),
        "merge two recorded findings": lambda i: edit.merge(finding(i, 3), finding(i, 2)),
        "remove a linked concept": lambda i: edit.remove(f"concept-{5000 + i}", cascade=True),
        "correct a diagnosis": lambda i: edit.correct_case(f"case-{i}", {"fault": "unheard-of"}),
        "undo": lambda _: edit.undo(),
    }


def explained_answer(kb: creek.KnowledgeBase, repeat: int) -> None:
    """Ask five findings, and read why each of the ten matches matched."""
    query = [finding((repeat + 5 * step) % ATTRIBUTES, step % 2) for step in range(5)]
    kinds = [part.kind for match in kb.ask(query).matches for part in match.parts]
    if "path" not in kinds:
        raise SystemExit(f"the answer to {query} has no path among its reasons")


def timed(kb: creek.KnowledgeBase, name: str, edit: Callable[[int], object]) -> list[object]:
    """A row of the table. Wall time counts, since it includes the write to disk."""
    wall, cpu = [], []
    for repeat in range(REPEATS):
        revision, start, start_cpu = kb.revision, time.perf_counter(), time.process_time()
        edit(repeat)
        explained_answer(kb, repeat)
        wall.append(1000 * (time.perf_counter() - start))
        cpu.append(1000 * (time.process_time() - start_cpu))
        if kb.revision == revision:
            raise SystemExit(f"{name}: repeat {repeat} changed nothing")
    figures = (
        f"{figure(times):.0f}" for times in (wall, cpu) for figure in (statistics.median, max)
    )
    return [name, *figures, f"{max(wall) / TARGET_MS:.2f}"]


def main() -> None:
    """Print the median and the worst time of each kind of edit with its answer."""
    with (
        tempfile.TemporaryDirectory() as folder,
        creek.open(written(Path(folder) / "large.creek")) as kb,
    ):
        net = kb.snapshot.net
        print(f"{len(net.concepts):,} concepts, {len(net.relations):,} relations, ", end="")
        print(f"{len(kb.cases)} cases; {REPEATS} edits of each kind; target {TARGET_MS} ms\n")
        # Compiled code is loaded once in a process, by its first answer and its first search.
        kb.edit.link(finding(28, 0), "causes", finding(27, 0))
        explained_answer(kb, 0)
        headers = ["median ms", "worst ms", "median CPU ms", "worst CPU ms", "worst / target"]
        rows = (timed(kb, name, edit) for name, edit in edits(kb).items())
        print_table(["edit, then an explained answer", *headers], rows)


if __name__ == "__main__":
    main()
