"""Writing a knowledge base for other programs: the text form, RDF, or the cases as a table."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from creek.cases.model.snapshot import Snapshot
from creek.cases.model.view import Cases
from creek.cases.retrieve.retriever import Retriever
from creek.core.errors import CreekError
from creek.core.safe_files import refuse_existing, whole_file, writing_to
from creek.store.digest import as_text, digest
from creek.warehouse.writer import FORMATS, write_table

if TYPE_CHECKING:
    import pandas as pd

RDF_SYNTAXES = {
    ".ttl": "turtle",
    ".rdf": "xml",
    ".owl": "xml",
    ".xml": "xml",
    ".jsonld": "json-ld",
    ".nt": "nt",
}


def export(snapshot: Snapshot, destination: Path, *, overwrite: bool = False) -> None:
    """Write what the suffix of `destination` asks for. A folder gets the text form."""
    suffix = destination.suffix.lower()
    with writing_to(destination):
        is_folder = not suffix or destination.is_dir()
    if is_folder:
        from creek.store.text import write_folder

        write_folder(snapshot, destination, overwrite=overwrite, base=as_text(digest(snapshot)))
    elif suffix in RDF_SYNTAXES:
        from creek.interchange.rdf import write_rdf

        with whole_file(destination, overwrite=overwrite) as draft:
            write_rdf(snapshot, draft, RDF_SYNTAXES[suffix])
    elif suffix in FORMATS:
        write_table(_table(snapshot), destination, overwrite=overwrite)
    else:
        raise CreekError(
            f'cannot export to {destination}: "{suffix}" is no format that creek writes. Name a '
            f"folder for the text form, RDF ({', '.join(RDF_SYNTAXES)}), or a table of the cases "
            f"({', '.join(FORMATS)})."
        )


def export_with_suggestions(retriever: Retriever, destination: Path, *, overwrite: bool) -> None:
    """Write the cases as a table. Suggestions get their own columns, so none passes for a fact."""
    from creek.cases.backlog.suggestions import suggested_columns

    if destination.suffix.lower() not in FORMATS:
        raise CreekError(
            f"suggestions go only into a table, and {destination} is none. "
            f"Name it {', '.join(FORMATS)}."
        )
    refuse_existing(destination, overwrite)
    frame, suggested = _table(retriever.snapshot), suggested_columns(retriever)
    frame[suggested.columns] = suggested
    write_table(frame, destination, overwrite=overwrite)


def _table(snapshot: Snapshot) -> pd.DataFrame:
    frame = Cases(snapshot).to_frame()
    # Where a blank would be read back as n/a, unknown has to be spelt out.
    for name in (a.name for a in snapshot.schema.ordered if a.blank == "n/a"):
        if frame[name].isna().any():
            frame[name] = frame[name].astype(object).where(frame[name].notna(), "?")
    return frame
