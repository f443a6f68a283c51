"""From a snapshot to a text folder."""

from __future__ import annotations

from pathlib import Path

from creek.cases.model.snapshot import Snapshot
from creek.store.text.case_data import cases_data, write_table
from creek.store.text.emit import dump_yaml
from creek.store.text.folder import ATTRIBUTES, CASES, NET, TABLE, whole_folder
from creek.store.text.net_data import attributes_data, net_data
from creek.store.text.net_file import EXPORTED_FROM


def write_folder(snapshot: Snapshot, folder: Path, *, overwrite: bool, base: str = "") -> None:
    """Write all but what was learned or proposed. Other files in the folder are left alone.

    `base` is the digest of the knowledge base that the folder is to be imported into again.
    """
    stamp = {EXPORTED_FROM: base} if base else {}
    with whole_folder(folder, overwrite=overwrite) as draft:
        files = {NET: stamp | net_data(snapshot), ATTRIBUTES: attributes_data(snapshot)}
        if len(rows := write_table(snapshot, draft / TABLE)):
            files[CASES] = cases_data(snapshot, rows)
        for name, data in files.items():
            (draft / name).write_text(dump_yaml(data), encoding="utf-8", newline="")
