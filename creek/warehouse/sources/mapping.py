"""The mapping file: which table of a source holds the cases, and what is joined to it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from creek.core import names
from creek.core.errors import CreekError
from creek.warehouse.formats.yaml_nodes import load_yaml
from creek.warehouse.options import ReadOptions
from creek.warehouse.sources.address import MAPPING_SUFFIXES, address, is_url, local_path

Listed = Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class Pivot(BaseModel):
    """The columns of an entity-attribute-value table that name an attribute and give its value."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    attribute: str
    value: str


class SourceMap(BaseModel):
    """The fields of a mapping file. A bare URL or folder is a mapping with only a `source`."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)
    source: str
    table: str | None = None
    query: str | None = None
    id: Listed = ()
    keys: Listed = ()
    lookups: Listed | None = None
    pivot: dict[str, Pivot] = {}
    columns: dict[str, Annotated[str, Field(min_length=1)]] = {}
    where: str = ""
    drop: Listed = ()


def source_map(source: str | os.PathLike[str], options: ReadOptions) -> SourceMap:
    """Return the mapping that a source is or stands for.

    The options' table or query overrules its own.
    """
    if not is_url(source) and Path(source).suffix.lower() in MAPPING_SUFFIXES:
        mapping = _read(local_path(source))
    else:
        mapping = SourceMap(source=os.fspath(source))
    if options.table or options.query:
        mapping = mapping.model_copy(update={"table": options.table, "query": options.query})
    of_a_table = ("table", "keys", "lookups", "pivot", "columns", "where")
    if mapping.query and (stray := [name for name in of_a_table if getattr(mapping, name)]):
        raise CreekError(
            f"a query is read as it stands, so it cannot go with {names.quoted(stray, 'or')}. "
            "Leave out one or the other."
        )
    return mapping


def _read(path: Path) -> SourceMap:
    written = load_yaml(path)
    if not isinstance(written, dict) or not written.get("source"):
        raise CreekError(
            f"{path.name} is no mapping file. It needs a line `source:`, with a database's URL "
            "or a folder. In a list of cases, each starts with a dash."
        )
    fields: dict[str, Any] = {
        names.find("field", name, SourceMap.model_fields, path.name): value
        for name, value in written.items()
        if value != ""
    }
    try:
        mapping = SourceMap.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ": ".join(map(str, problem["loc"]))
        raise CreekError(f"{path.name}, at {place}: {problem['msg'].lower()}.") from None
    if is_url(mapping.source) and not mapping.source.startswith(("sqlite", "duckdb")):
        return mapping
    return mapping.model_copy(update={"source": address(mapping.source, path.parent)})
