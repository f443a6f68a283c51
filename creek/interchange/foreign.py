"""Knowledge that other programs wrote: RDF, a table, a tree or a myCBR project, as a snapshot."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from creek.cases.model.failure_codes import for_base
from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError
from creek.core.safe_files import reading_from
from creek.interchange.export import RDF_SYNTAXES
from creek.warehouse.formats.documents import refuse_large
from creek.warehouse.options import ReadOptions

if TYPE_CHECKING:
    from creek.semnet.model import RelationKey
    from creek.semnet.net import Net

_PROJECTS = (".prj", ".zip")
_TREES = (".yaml", ".yml", ".json")
TABLES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv")
_SUFFIXES = (*RDF_SYNTAXES, *_PROJECTS, *_TREES, *TABLES)


class Foreign(NamedTuple):
    """The content of another program's file, with notes on what was chosen or left out."""

    snapshot: Snapshot
    notes: Sequence[str] = ()
    attributes: Sequence[str] = ()
    """The attributes whose values it names, where it says so."""


def is_foreign(path: Path) -> bool:
    """Return whether `read_foreign` takes this kind of file."""
    return path.suffix.lower() in _SUFFIXES and not path.is_dir()


def is_table(path: Path) -> bool:
    """Return whether this is the kind of file that holds a table."""
    return path.suffix.lower() in TABLES and not path.is_dir()


def read_foreign(path: Path) -> Snapshot:
    """Read a file as if importing it into an empty knowledge base, without learning from it."""
    snapshot = read_for(Snapshot(path.name), path).snapshot
    refuse_cycles(snapshot.net, snapshot.net.relations, path.name)
    return snapshot


def notes_on_table(path: Path) -> Sequence[str]:
    """Return how `read_foreign` reads a table's columns and rows. Other files have no notes."""
    return read_for(Snapshot(path.name), path).notes if is_table(path) else ()


def read_for(
    base: Snapshot,
    path: Path,
    levels: Sequence[str] = (),
    parent: str | None = None,
    options: ReadOptions = ReadOptions(),  # noqa: B008
) -> Foreign:
    """Read a file that is to join `base`. The other arguments are for a taxonomy in a table."""
    suffix = path.suffix.lower()
    with reading_from(path):
        refuse_large(path)
        if suffix in TABLES:
            return _read_table(base, path, levels, parent, options)
        if levels or parent or options != ReadOptions():
            raise CreekError(f"{path.name} is not a table. Leave out the options for reading one.")
        if suffix in RDF_SYNTAXES:
            from creek.interchange.rdf import read_rdf

            return Foreign(*read_rdf(path, RDF_SYNTAXES[suffix]))
        if suffix in _PROJECTS:
            from creek.interchange.mycbr import read_project

            return Foreign(*read_project(path))
        if suffix in _TREES:
            from creek.interchange.taxonomy import read_tree

            return Foreign(read_tree(path))
    raise CreekError(
        f"cannot import {path.name}. Name a text folder, or a file that ends in one of "
        f"{', '.join(_SUFFIXES)}."
    )


def _read_table(
    base: Snapshot, path: Path, levels: Sequence[str], parent: str | None, options: ReadOptions
) -> Foreign:
    """Read a table as its headers suggest. With `levels` or `parent` it is a taxonomy."""
    from creek.interchange.code_list import CodeList
    from creek.interchange.fault_tables.layout import fault_tables
    from creek.interchange.fault_tables.reading import read_fault_tables
    from creek.interchange.sheets import columns_of, read_text
    from creek.interchange.taxonomy_table import read_taxonomy_table

    if not (levels or parent):
        if tables := fault_tables(path, options):
            snapshot, notes = read_fault_tables(path.name, tables)
            return Foreign(for_base(snapshot, base), notes)
        if codes := CodeList.of(columns_of(read_text(path, options))):
            snapshot, notes = codes.read(path, options)
            return Foreign(for_base(snapshot, base), notes)
    return Foreign(*read_taxonomy_table(base, path, levels, parent, options))


def refuse_cycles(net: Net, keys: Iterable[RelationKey], origin: str) -> None:
    """Refuse these relations of `net` if one puts a class below itself."""
    import networkx as nx

    taxonomy = set(net.taxonomy())
    graph = nx.DiGraph(sorted((below, above) for below, _, above in taxonomy))
    groups = nx.strongly_connected_components(graph)
    group = {concept: number for number, members in enumerate(groups) for concept in members}
    for below, _, above in sorted(taxonomy.intersection(keys)):
        if group[below] == group[above]:
            cycle = " → ".join(map(net.name, [below, *nx.shortest_path(graph, above, below)]))
            raise CreekError(
                f"{origin} would make a taxonomic cycle: {cycle}. Nothing was imported. "
                "Remove one of these links first."
            )
