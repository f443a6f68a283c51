"""What `growth.py` times: each feature, as it is called through each door."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import creek
from benchmarks.tables import TABLES

ARRIVALS = 1_000
SPARQL = "SELECT ?cause ?effect { ?cause relation:causes ?effect }"


@dataclass
class Scene:
    """A table and its knowledge base in `folder`, and things to say about them."""

    folder: Path
    roles: dict[str, Any]
    record: dict[str, Any]
    """A new case."""
    query: dict[str, Any]
    first: str
    second: str
    """Two values of one attribute, each as ATTRIBUTE=VALUE."""
    case: str

    @classmethod
    def made(cls, folder: Path, table: str, rows: int) -> "Scene":
        frame, roles = TABLES[table](rows + ARRIVALS)
        folder.mkdir()
        frame[:rows].to_csv(folder / "records.csv", index=False)
        frame[rows:].to_csv(folder / "arrivals.csv", index=False)
        shutil.copy(folder / "records.csv", folder / "later.csv")
        frame[rows:].to_csv(folder / "later.csv", index=False, header=False, mode="a")
        del frame
        with creek.build(folder / "records.csv", path=folder / "built.creek", **roles) as kb:
            schema, case = kb.snapshot.schema, kb.snapshot.cases.ids[rows // 2]
            record = dict(kb.cases[case]) | {kb.snapshot.settings.id_column: "new"}
            known = [a.name for a in schema.matched if a.kind != "set" and a.name in record]
            symbol = next(a for a in schema.matched if a.kind == "symbol" and len(a.values) > 2)
            first, second, *_ = (f"{symbol.name}={label}" for label in symbol.values)
        query = {name: record[name] for name in known[::3][:8]}
        return cls(folder, roles, record, query, first, second, case)

    @property
    def work(self) -> Path:
        """Where a feature writes."""
        return self.folder / "work"

    @property
    def path(self) -> Path:
        return self.work / "copy.creek"

    @cached_property
    def kb(self) -> creek.KnowledgeBase:
        return creek.open(self.path)

    @property
    def text(self) -> str:
        return " ".join(self.record[name][:60] for name in self.roles.get("text", ()))

    def reset(self) -> None:
        """Forget what the last feature did."""
        if kb := vars(self).pop("kb", None):
            kb.close()
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir()
        shutil.copy(self.folder / "built.creek", self.path)


def ask(s: Scene) -> object:
    return [match.parts for match in s.kb.ask(s.query, s.text).matches]


@dataclass(frozen=True)
class Feature:
    """A call of the library; a command, without its knowledge base; and a request.

    `before` is not timed. By default it asks once, as a process that is in use has.
    """

    library: Callable[[Scene], object]
    command: Callable[[Scene], tuple[str, list[object]]] | None = None
    request: Callable[[Scene], tuple[str, str, object]] | None = None
    before: Callable[[Scene], object] = ask


def items(record: dict[str, Any]) -> list[object]:
    written = ("; ".join(v) if isinstance(v, tuple) else v for v in record.values())
    return [f"{name}={value}" for name, value in zip(record, written, strict=True)]


def exporting(name: str) -> Feature:
    return Feature(lambda s: s.kb.export(s.work / name), lambda s: ("export", [s.work / name]))


def building(name: str, before: Callable[[Scene], object]) -> Feature:
    def command(s: Scene) -> tuple[str, list[object]]:
        options = (f"--{k}={','.join(v) if isinstance(v, list) else v}" for k, v in s.roles.items())
        return f"build {s.folder / name} --overwrite -o", [*options]

    def library(s: Scene) -> object:
        return creek.build(s.folder / name, path=s.work / "new.creek", **s.roles)

    return Feature(library, command, before=before)


def importing(name: str) -> Feature:
    return Feature(
        lambda s: creek.init(s.work / "new.creek", source=s.work / name),
        lambda s: (f"init --from {s.work / name} --overwrite", []),
        before=lambda s: s.kb.export(s.work / name),
    )


def listed(s: Scene) -> object:
    return s.kb.browser.listing([s.first], limit=200)


def linking(*, dry_run: bool) -> Feature:
    def request(s: Scene) -> tuple[str, str, object]:
        link = {"subject": s.first, "relation": "causes", "object": s.second}
        return "POST", "/net/link", link | {"dry_run": dry_run}

    return Feature(
        lambda s: s.kb.edit.link(s.first, "causes", s.second, dry_run=dry_run),
        lambda s: ("net link", [s.first, "causes", s.second, *["--dry-run"] * dry_run]),
        request,
    )


def retain(s: Scene) -> object:
    return s.kb.retain(s.record)


FEATURES = {
    "build": building("records.csv", before=lambda _: None),
    "build, Excel": building("work/a.xlsx", before=lambda s: s.kb.export(s.work / "a.xlsx")),
    "open": Feature(lambda s: s.kb, before=lambda _: None),
    "first ask": Feature(
        ask,
        lambda s: ("ask", [*items(s.query), "--text", s.text]),
        lambda s: ("POST", "/ask", {"findings": s.query, "text": s.text}),
        before=lambda s: s.kb,
    ),
    "info": Feature(
        lambda s: s.kb.info(), lambda _: ("info", []), lambda _: ("GET", "/info", None)
    ),
    "retain one": Feature(
        retain,
        lambda s: ("retain", items(s.record)),
        lambda s: ("POST", "/retain", {"cases": s.record}),
    ),
    "ask after it": Feature(
        ask, lambda s: ("ask", items(s.query)), before=lambda s: (ask(s), retain(s))
    ),
    "retain 1,000": Feature(
        lambda s: s.kb.retain(s.folder / "arrivals.csv"),
        lambda s: ("retain", [s.folder / "arrivals.csv"]),
    ),
    "sync": Feature(
        lambda s: s.kb.sync(s.folder / "later.csv"), lambda s: ("sync", [s.folder / "later.csv"])
    ),
    "list": Feature(
        listed,
        lambda s: ("cases list", ["--where", s.first]),
        lambda s: ("GET", f"/cases?{urlencode({'where': s.first})}", None),
    ),
    "show": Feature(
        lambda s: s.kb.cases[s.case],
        lambda s: ("cases show", [s.case]),
        lambda s: ("GET", f"/cases/{s.case}", None),
    ),
    "correct": Feature(
        lambda s: s.kb.edit.correct_case(s.case, status="corrected"),
        lambda s: ("cases correct", [s.case, "--status", "corrected"]),
        lambda s: ("PATCH", f"/cases/{s.case}", {"status": "corrected"}),
    ),
    "link": linking(dry_run=False),
    "preview": linking(dry_run=True),
    "rename": Feature(
        lambda s: s.kb.edit.rename(s.first, "renamed"),
        lambda s: ("net rename", [s.first, "renamed"]),
        lambda s: ("POST", "/net/rename", {"name": s.first, "new": "renamed"}),
    ),
    "merge": Feature(
        lambda s: s.kb.edit.merge(s.first, s.second),
        lambda s: ("net merge", [s.first, s.second]),
        lambda s: ("POST", "/net/merge", {"name": s.first, "into": s.second}),
    ),
    "undo": Feature(
        lambda s: s.kb.undo(), lambda _: ("undo", []), lambda _: ("POST", "/undo", {}), retain
    ),
    "history": Feature(
        lambda s: s.kb.history(), lambda _: ("history", []), lambda _: ("GET", "/history", None)
    ),
    "check": Feature(
        lambda s: s.kb.check(), lambda _: ("net check", []), lambda _: ("GET", "/net/check", None)
    ),
    "explain": Feature(
        lambda s: s.kb.explain(s.first, s.second),
        lambda s: ("explain", [s.first, s.second]),
        lambda s: ("GET", f"/explain?{urlencode({'first': s.first, 'second': s.second})}", None),
    ),
    "audit": Feature(lambda s: s.kb.audit(), lambda _: ("cases audit", [])),
    "drift": Feature(
        lambda s: s.kb.drift(),
        lambda _: ("cases drift", []),
        before=lambda s: s.kb.retain(s.folder / "arrivals.csv"),
    ),
    "prepare": Feature(lambda s: creek.prepare(s.kb).profile(), lambda _: ("prepare profile", [])),
    "save": Feature(lambda s: s.kb.save(s.work / "saved.creek")),
    "export, CSV": exporting("a.csv"),
    "export, Excel": exporting("a.xlsx"),
    "export, text": exporting("a"),
    "export, RDF": exporting("a.ttl"),
    "import, text": importing("a"),
    "import, RDF": importing("a.ttl"),
    "SPARQL": Feature(lambda s: s.kb.sparql(SPARQL), lambda _: ("sparql", [SPARQL])),
}
