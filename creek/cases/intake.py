"""Building: a table of records, and perhaps an expert's domain, into a first snapshot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from creek import names, progress
from creek.cases.attributes import Attribute, Role, Schema, for_reading
from creek.cases.casebase import USUAL, CaseBase, Standing
from creek.cases.records import read_standing
from creek.cases.settings import Settings
from creek.cases.snapshot import Snapshot
from creek.cases.values import cleaned, symbols_in, with_values
from creek.errors import CreekError, LimitError
from creek.semnet.model import Concept
from creek.semnet.net import numbered
from creek.warehouse import cells
from creek.warehouse.column import Column, Kind
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from creek.warehouse.screening import blanks_that_do_not_apply, choose_findings
from creek.warehouse.table import Table

MAX_DIAGNOSES = 2_000
_MOST_STEPS = 500
_KIND_OF_ROLE = {"solution": "text", "events": "sequence"}


@dataclass(frozen=True)
class Plan:
    """Which column is what. With no `findings`, they are chosen."""

    diagnosis: str | None = None
    id: str | None = None
    findings: Sequence[str] | None = None
    text: Sequence[str] = ()
    solution: Sequence[str] = ()
    outcome: str | None = None
    task: str | None = None
    events: str | None = None
    status: str | None = None
    kinds: Mapping[str, str] = field(default_factory=dict)

    def roles(self) -> dict[str, Role]:
        """The role of each column that is named, under the user's spelling."""
        named: list[tuple[Sequence[str | None], Role]] = [
            ([self.diagnosis], "diagnosis"),
            ([self.outcome], "outcome"),
            ([self.task], "task"),
            ([self.events], "events"),
            (self.solution, "solution"),
            ([*self.text, *(self.findings or ())], "finding"),
        ]
        taken = {names.fold(self.id): "id"} if self.id else {}
        roles = {}
        for columns, role in named:
            for column in filter(None, columns):
                if taken.setdefault(names.fold(column), role) != role:
                    other = taken[names.fold(column)]
                    raise CreekError(f"{column} is given as {other} and as {role}. Choose one.")
                roles[column] = role
        return roles


def from_records(
    name: str, source: Any, plan: Plan, options: ReadOptions, domain: Snapshot | None = None
) -> tuple[Snapshot, tuple[str, ...]]:
    """A snapshot that has learned nothing yet, and the reader's notes.

    Of a domain it takes the net, and the attributes that the records have, but not the cases.
    """
    domain = domain or Snapshot(name)
    table = _read(source, plan, options, domain)
    if not len(table):
        raise CreekError(f"{table.origin} has no rows. To start with no cases, use `creek init`.")
    id_column = table.name(plan.id) if plan.id else None
    ids = table.columns[id_column].cells() if id_column else range(1, len(table) + 1)
    standings, table = _standings(table, plan.status, [*map(str, ids)], domain)
    roles, notes = _assign_roles(table, plan, domain, id_column)

    progress.report("making concepts")
    findings = [column for column, role in roles.items() if role == "finding"]
    inapplicable = blanks_that_do_not_apply(table, findings)
    attributes, concepts = _attributes(table, roles, notes | inapplicable, inapplicable, domain)
    free = next(n for n in numbered("id") if names.fold(n) not in map(names.fold, table.columns))
    settings = Settings(description=domain.settings.description, id_column=id_column or free)
    schema = Schema({attribute.id: attribute for attribute in attributes.values()})
    snapshot = Snapshot(name, domain.net.changed(concepts=concepts), schema, settings=settings)

    recast = [header for header, a in attributes.items() if a.kind != table.columns[header].kind]
    steps = {header: _as_steps(table.columns[header]) for header in recast}
    table = replace(table, columns={**table.columns, **steps})
    columns = {a.id: cleaned(snapshot, a, table, header) for header, a in attributes.items()}
    symbols = {key: symbols_in(schema[key], column.values) for key, column in columns.items()}
    cases = CaseBase(list(map(str, ids)), columns, standings)
    return replace(with_values(snapshot, symbols), cases=cases), table.notes


def _read(source: Any, plan: Plan, options: ReadOptions, domain: Snapshot) -> Table:
    roles = plan.roles()
    known = for_reading({names.fold(a.name): a for a in domain.schema.ordered})
    kinds = known["kinds"]
    for column, role in roles.items():
        if role != "finding":
            kinds.setdefault(names.fold(column), _KIND_OF_ROLE.get(role, "symbol"))
    kinds |= {names.fold(column): "text" for column in plan.text}
    kinds |= {names.fold(c): names.find("kind", k, get_args(Kind)) for c, k in plan.kinds.items()}
    if plan.diagnosis and kinds[names.fold(plan.diagnosis)] != "symbol":
        raise CreekError(f"the diagnosis {plan.diagnosis} must be of kind symbol.")
    needs = [*roles, *plan.kinds, *filter(None, [plan.id, plan.status])]
    known["units"] = {name: unit for name, unit in known["units"].items() if unit}
    chooses = plan.findings is None and not domain.settings.only_declared
    uses = None if chooses else [*needs, *(attribute.name for attribute in domain.schema.ordered)]
    return read(source, options, needs=needs, id=plan.id, uses=uses, **known)


def _standings(
    table: Table, status: str | None, ids: Sequence[str], domain: Snapshot
) -> tuple[dict[str, Standing], Table]:
    """The standings that a column of statuses gives, and the table without that column."""
    if status is None:
        return {}, table
    standings, status = {}, table.name(status)
    for row, written in enumerate(table.columns[status].cells()):
        try:
            if (standing := read_standing(domain, written, None)) != USUAL:
                standings[ids[row]] = standing
        except CreekError as error:
            raise CreekError(f"{table.place(row)}: {error}") from error
    return standings, table.select(name for name in table.columns if name != status)


def _assign_roles(
    table: Table, plan: Plan, domain: Snapshot, id_column: str | None
) -> tuple[dict[str, Role], dict[str, str]]:
    """Every column's role, and why some are only details."""
    roles = {table.name(column): role for column, role in plan.roles().items()}
    for column in table.columns:
        declared = domain.schema.get(column)
        if declared and column not in roles and column != id_column:
            unwanted = declared.role == "finding" and declared.kind != "text" and plan.findings
            filled = declared.role in ("diagnosis", "outcome") and declared.role in roles.values()
            roles[column] = "detail" if unwanted or filled else declared.role
    diagnosis = next((column for column, role in roles.items() if role == "diagnosis"), None)
    if diagnosis and len(table.columns[diagnosis].values) > MAX_DIAGNOSES:
        raise LimitError(
            f"{table.origin}: {diagnosis} has {len(table.columns[diagnosis].values):,} different "
            f"values, and the limit for a diagnosis is {MAX_DIAGNOSES:,}. If it is free text, "
            "pass it as --solution or --text."
        )
    rest = [column for column in table.columns if column not in roles and column != id_column]
    if plan.findings is None and domain.settings.only_declared:
        notes = dict.fromkeys(rest, "not an attribute of the domain")
    elif plan.findings is None:
        progress.report("choosing findings")
        notes = choose_findings(table, rest, diagnosis)
    else:
        notes = dict.fromkeys(rest, "not named as a finding")
    roles |= {column: "detail" if column in notes else "finding" for column in rest}
    if not {"finding", "task", "events"} & set(roles.values()):
        reasons = "".join(f"\n  {column}: {why}" for column, why in list(notes.items())[:10])
        raise CreekError(
            f"{table.origin} has no column to match cases on. Name some with --findings or --text."
            + reasons
        )
    return roles, notes


def _attributes(
    table: Table,
    roles: Mapping[str, Role],
    notes: Mapping[str, str],
    inapplicable: Mapping[str, str],
    domain: Snapshot,
) -> tuple[dict[str, Attribute], dict[str, Concept]]:
    """An attribute for each column, and the concepts that the net lacks for them."""
    net, attributes, concepts = domain.net, {}, {}
    taken = {*domain.schema.bindings, *domain.schema.attributes}
    for column, role in sorted(roles.items()):
        fields: dict[str, Any] = {"name": column, "role": role, "note": notes.get(column, "")}
        fields |= {"blank": "n/a"} if column in inapplicable else {}
        fields |= {"unit": table.units[column]} if column in table.units else {}
        if role != "detail" and (declared := domain.schema.get(column)):
            attributes[column] = declared.model_copy(
                update=fields | {"kind": table.columns[column].kind}
            )
            continue
        concept = None if role == "detail" else net.get(column)
        if concept is None or concept.id in taken:
            concept = net.new_concept(net.free_name(column), taken)
            if role != "detail":
                concepts[concept.id] = concept
        taken.add(concept.id)
        kind = table.columns[column].kind
        steps = role == "solution" and kind == "text" and _lists_steps(table.columns[column])
        attributes[column] = Attribute(id=concept.id, kind="sequence" if steps else kind, **fields)
    return attributes, concepts


def _lists_steps(column: Column) -> bool:
    """Whether solutions draw on a vocabulary of short steps, and are not free text."""
    if len(column.values) > 100 * _MOST_STEPS:
        return False
    steps = {step for text in column.values for step in cells.split_members(text)}
    few = len(steps) <= min(_MOST_STEPS, max(column.frequencies.sum() / 2, 10))
    return few and all(len(step.split()) <= 8 for step in steps)


def _as_steps(column: Column) -> Column:
    """Solutions that were read as text, as sequences with one spelling for each step."""
    steps = sorted({step for text in column.values for step in cells.split_members(text)})
    spelling = {names.fold(step): step for step in reversed(steps)}
    return column.mapped(
        "sequence",
        lambda text: tuple(spelling[names.fold(s)] for s in cells.split_members(text)) or None,
    )
