"""From a text folder to a snapshot."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from creek.cases.records import admit
from creek.cases.snapshot import Snapshot
from creek.errors import CreekError
from creek.store.text.attributes_file import read_attributes
from creek.store.text.case_files import read_csv_cases, read_yaml_cases
from creek.store.text.draft import Draft
from creek.store.text.net_file import read_net, read_relations
from creek.store.text.nodes import Node, load_nodes


def read_folder(folder: Path) -> Snapshot:
    """The snapshot in a text folder, which has learned nothing yet."""
    draft = Draft()
    net_root, attributes_root, cases_root = (
        (path.exists() and load_nodes(path, draft.faults.append)) or Node("")
        for path in (folder / f"{name}.yaml" for name in ("net", "attributes", "cases"))
    )
    settings, net, statements = read_net(draft, net_root)
    schema = read_attributes(draft, attributes_root)
    relations = read_relations(draft, net, statements, all_named=True)
    net = net.changed(draft.concepts, relations=relations)
    snapshot = Snapshot(folder.resolve().name, net, schema, settings=settings)
    cases = read_yaml_cases(draft, snapshot, cases_root)
    if (folder / "cases.csv").exists():
        cases += read_csv_cases(draft, snapshot, folder / "cases.csv")
    if draft.faults:
        raise CreekError("\n".join(map(str, draft.faults)))
    snapshot, cases = admit(snapshot, cases)
    return replace(snapshot, cases=snapshot.cases.changed({c.id: c for c in cases}, schema.kinds))
