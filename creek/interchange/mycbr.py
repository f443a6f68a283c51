"""A myCBR project: a zip with the model and its similarity measures, and the cases."""

from __future__ import annotations

import datetime as dt
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import Case
from creek.cases.model.records import admit
from creek.cases.model.settings import Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import read_number, respell, with_values
from creek.core import names, progress
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Operation, Phrase
from creek.interchange import mycbr_measures as measures
from creek.interchange.safe_xml import checked_root
from creek.semnet.model import Concept
from creek.semnet.net import Net, numbered
from creek.warehouse.column import Cell, Kind
from creek.warehouse.formats.documents import MAX_DOCUMENT_BYTES
from creek.warehouse.formats.java_dates import parse_java_date

_KINDS: dict[str, Kind] = {
    "Symbol": "symbol",
    "Boolean": "symbol",
    "String": "symbol",
    "Integer": "number",
    "Float": "number",
    "Double": "number",
    "Date": "date",
}
_JAVA_DATE = re.compile(r"(\w{3} \w{3} \d\d [\d:]{8}) \S+ (\d{4})")
"""What Java's `Date.toString()` writes, around the name of the computer's time zone."""


def read_project(path: Path) -> tuple[Snapshot, list[str]]:
    """Read the myCBR concept that has the most cases, under its active amalgamation function.

    The notes say what was left out.
    """
    model, cases = _documents(path)
    notes: list[str] = []
    try:
        return _snapshot(path.name, model, cases, notes), notes
    except CreekError as error:
        error.at(path.name)
        raise
    except (KeyError, ValueError) as error:
        reason = (
            f"{error} is missing" if isinstance(error, KeyError) else " ".join(str(error).split())
        )
        raise CreekError(f"{path.name} is damaged: {reason}. Save it again in myCBR.") from error


def _documents(path: Path) -> tuple[Element, Element]:
    found = {}
    try:
        with zipfile.ZipFile(path) as archive:
            if (
                size := sum(member.file_size for member in archive.infolist())
            ) > MAX_DOCUMENT_BYTES:
                raise LimitError(
                    f"{path.name} unpacks to {size:,} bytes, and the limit is "
                    f"{MAX_DOCUMENT_BYTES:,}.",
                    Phrase("Export its cases as CSV, and use {}.", Operation("build")),
                )
            for member in archive.infolist():
                if (suffix := Path(member.filename).suffix) in (".myCBR", ".myCB"):
                    with archive.open(member) as file:
                        document = file.read(member.file_size)
                    checked_root(document, f"{path.name}, {member.filename}")
                    found[suffix] = ElementTree.fromstring(document)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, ElementTree.ParseError) as error:
        raise CreekError(f"cannot read {path.name} as a myCBR project: {error}.") from error
    if ".myCBR" not in found or found[".myCBR"].find("model/concept") is None:
        raise CreekError(f"{path.name} holds no myCBR model. Save the project in myCBR 3.")
    return found[".myCBR"], found.get(".myCB", Element("Project"))


def _snapshot(name: str, model: Element, cases: Element, notes: list[str]) -> Snapshot:
    instances = {group.attrib["name"]: list(group) for group in cases.iter("instances")}
    lineages = _lineages(model.findall("model/concept"), [])
    lineage = max(lineages, key=lambda line: len(instances.get(line[-1].attrib["name"], ())))
    own = instances.pop(lineage[-1].attrib["name"], [])
    notes += [f"left out the {len(v):,} instances of {k}" for k, v in instances.items() if v]
    descs = {d.attrib["name"]: d for concept in lineage for d in concept.findall("desc")}
    amalgam = lineage[-1].find("amalgam[@active='true']")
    if amalgam is not None and (how := amalgam.attrib["type"]) != "WEIGHTED_SUM":
        notes.append(f"the amalgamation is {how}, but creek always takes the weighted sum")
    entries = {entry.attrib["name"]: entry for entry in (() if amalgam is None else amalgam)}

    attributes, functions = {}, {}
    for key, desc in descs.items():
        entry = entries.get(key, Element("entry", active="true", weight="1"))
        named = (f for f in desc.findall("fct") if f.get("name") == entry.get("fct"))
        functions[key] = next(named, Element("fct"))
        attributes[key] = _attribute(desc, entry, functions[key], notes)
    schema = Schema({attribute.id: attribute for attribute in attributes.values()})
    if len(schema.attributes) < len(attributes):
        raise CreekError("two attributes differ only in case or spacing. Rename one in myCBR.")
    concepts = {a.id: Concept(id=a.id, name=a.name) for a in schema.ordered if a.role != "detail"}
    # The expert's measure alone ranks the cases, as it did in myCBR.
    id_column = next(n for n in numbered("id") if n not in schema.attributes)
    settings = Settings(id_column=id_column, without=("inference",))
    snapshot = Snapshot(name, Net().changed(concepts=concepts), schema, settings=settings)

    matched = {key: a for key, a in attributes.items() if a.is_matched}
    symbols = {a.id: {*measures.symbols(descs[key])} for key, a in matched.items()}
    snapshot = with_values(snapshot, {id_: some for id_, some in symbols.items() if some})
    for key, attribute in matched.items():
        snapshot = _with_classes(snapshot, snapshot.schema[attribute.id], functions[key])

    listed = {case.attrib["name"] for case in cases.iterfind("cb/case")}
    chosen = [instance for instance in own if instance.attrib["id"] in listed] or own
    if len(chosen) < len(own):
        notes.append(f"left out {len(own) - len(chosen):,} instances that are in no case base")
    special = {value.attrib["name"] for value in model.iterfind("svs/sv")} - {"_others_"}
    read = [_case(snapshot, descs, special, one) for one in progress.track("reading cases", chosen)]
    snapshot, read = admit(snapshot, read)
    by_id = {case.id: case for case in read}
    if len(by_id) < len(read):
        raise CreekError("two instances have the same name. Rename one in myCBR.")
    return replace(snapshot, cases=snapshot.cases.changed(by_id, snapshot.schema.kinds))


def _lineages(concepts: list[Element], above: list[Element]) -> Iterator[list[Element]]:
    """List each concept after those whose attributes it inherits."""
    for concept in concepts:
        yield [*above, concept]
        yield from _lineages(concept.findall("concept"), [*above, concept])


def _attribute(desc: Element, entry: Element, function: Element, notes: list[str]) -> Attribute:
    name, type_, many = desc.attrib["name"], desc.attrib["type"], desc.get("mult") == "true"
    kind, note = _KINDS.get(type_), ""
    if kind is None or (many and kind != "symbol"):
        kind, note = "symbol", f"creek cannot match this kind of myCBR {type_}"
        notes.append(f"{name} is kept as a detail: {note}")
    elif type_ == "String" and function.get("config", "EQUALITY") != "EQUALITY" and not many:
        kind = "text"
        notes.append(f"{name} is matched by its words, and not by {function.get('config')}")
    if entry.get("active") != "true":
        note = "not active in myCBR"
    fields: dict[str, Any] = {"role": "detail", "note": note}
    if not note:
        fields = {"weight": float(entry.attrib["weight"])}
        if kind == "number":
            fields["closeness"] = measures.curve(desc, function, notes)
        elif kind == "symbol":
            fields["similarities"] = measures.table(desc, function, notes)
        elif kind == "date":
            notes.append(f"{name} is matched by creek's own closeness of dates")
    return Attribute(id=names.fold(name), name=name, kind="set" if many else kind, **fields)


def _with_classes(snapshot: Snapshot, attribute: Attribute, function: Element) -> Snapshot:
    """Add a taxonomy to the net too, so that a search can be limited to one of its classes."""
    values = attribute.values
    relations = [
        snapshot.net.relation(values[child], "subclass-of", values[parent])
        for child, parent in measures.parents(function).items()
        if child in values and parent in values
    ]
    return replace(snapshot, net=snapshot.net.changed(relations={r.key: r for r in relations}))


def _date(written: str, desc: Element) -> dt.datetime:
    """Return a date as it was entered. The zone is left out, or a midnight would change its day."""
    if parts := _JAVA_DATE.fullmatch(written):
        return parse_java_date(" ".join(parts.groups()), "EEE MMM dd HH:mm:ss yyyy")
    return parse_java_date(written, desc.attrib["format"])


def _case(
    snapshot: Snapshot, descs: dict[str, Element], special: set[str], instance: Element
) -> Case:
    held = {}
    for given in instance:
        name, written = given.attrib["name"], given.attrib["value"].strip()
        attribute = snapshot.attribute(name)
        cell: Cell = written
        if written in special or not written:
            continue
        if attribute.kind == "set":
            cell = tuple({member.strip() for member in written.split(";")} - special - {""})
        elif attribute.kind == "date":
            cell = read_number(attribute, _date(written, descs[name]))
        elif attribute.kind == "number":
            cell = read_number(attribute, float(written))
        if (cell := respell(snapshot, attribute, cell)) not in (None, ()):
            held[attribute.id] = cell
    return Case(instance.attrib["id"], held)
