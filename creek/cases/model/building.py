"""Building: a table of records, and perhaps an expert's domain, into a first snapshot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from creek.cases.model.attributes import Attribute, Role, Schema, for_reading
from creek.cases.model.casebase import USUAL, CaseBase, Standing
from creek.cases.model.failure_codes import joined_diagnosis
from creek.cases.model.outcomes import outcomes_in, settled, with_verdicts
from creek.cases.model.placeholders import count_placeholders, without_placeholders
from creek.cases.model.plan import Assignment, Plan, choose_roles, columns_matching
from creek.cases.model.records import read_standing
from creek.cases.model.settings import Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.tracking import require_kind_fits, suggestions
from creek.cases.model.values import cleaned, symbols_in, with_values
from creek.core import names, progress
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Operation, Option, Phrase
from creek.core.wording import counted, some
from creek.semnet.model import Concept
from creek.semnet.net import numbered
from creek.warehouse import cells
from creek.warehouse.column import UNKNOWN_CODE, Column, Kind
from creek.warehouse.jobs import joined_jobs
from creek.warehouse.kinds.column_notes import ColumnNote
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from creek.warehouse.screening import blanks_that_do_not_apply
from creek.warehouse.table import Table

MAX_DIAGNOSES = 2_000
"""A column with more different values is free text or an id, and no diagnosis."""
_MOST_STEPS = 500
"""A vocabulary of repair steps is no larger than this."""
_FEW_STEPS = 10
"""So many steps are a vocabulary, however few rows there are to repeat them."""
_LONGEST_STEP = 8
"""In words. A longer step is a sentence."""
_MOST_STEP_LISTS = 100 * _MOST_STEPS
"""A column with more different solutions is taken for free text without being split."""
_KIND_OF_ROLE = {"solution": "text", "events": "sequence"}


def from_records(
    name: str, source: Any, plan: Plan, options: ReadOptions, domain: Snapshot | None = None
) -> tuple[Snapshot, tuple[str, ...]]:
    """Return a snapshot that has learned nothing yet, and the reader's notes.

    Of a domain it takes the net, the diagnosis and the other attributes that the records have, but
    not the cases.
    """
    domain = domain or Snapshot(name)
    table = _read(source, plan, options, domain)
    if not len(table):
        raise CreekError(
            f"{table.origin} has no rows.",
            Phrase("To start with no cases, use {}.", Operation("init")),
        )
    id_column = table.name(plan.id) if plan.id else None
    ids = table.columns[id_column].cells() if id_column else range(1, len(table) + 1)
    standings, table = _standings(table, plan.status, [*map(str, ids)], domain)
    stated = {table.name(column): role for column, role in plan.roles().items()}
    table, domain = joined_diagnosis(table, domain, stated, id_column, plan.unknown)
    roles = _stated_roles(table, plan, domain, id_column)
    unknown = _unknown_words(table, roles, plan, id_column)
    table = _without_placeholders(table, roles, unknown, domain)
    choices, remarks = choose_roles(table, roles, plan, domain, id_column)

    progress.report("making concepts")
    attributes, concepts = _attributes(table, choices, domain)
    attributes = _with_users_words(attributes, table, plan, unknown)
    attributes = _with_holders(attributes, table, plan)
    attributes = _with_shown(attributes, table, plan)
    for levels_up, column in enumerate(map(table.name, reversed(plan.diagnosis))):
        attributes[column] = attributes[column].model_copy(update={"levels_up": levels_up})
    remarks += suggestions(table.columns, {n: a.holds for n, a in attributes.items() if a.holds})
    free = next(n for n in numbered("id") if names.fold(n) not in map(names.fold, table.columns))
    settings = Settings(
        description=domain.settings.description,
        id_column=id_column or free,
        join_rows=plan.join_rows,
    )
    schema = Schema({attribute.id: attribute for attribute in attributes.values()})
    snapshot = Snapshot(name, domain.net.changed(concepts=concepts), schema, settings=settings)

    recast = [header for header, a in attributes.items() if a.kind != table.columns[header].kind]
    steps = {header: _as_steps(table.columns[header]) for header in recast}
    table = replace(table, columns={**table.columns, **steps})
    columns = {a.id: cleaned(snapshot, a, table, header) for header, a in attributes.items()}
    symbols = {key: symbols_in(schema[key], column.values) for key, column in columns.items()}
    cases = CaseBase(list(map(str, ids)), columns, standings)
    return replace(with_values(snapshot, symbols), cases=cases), (*table.notes, *remarks)


def _read(source: Any, plan: Plan, options: ReadOptions, domain: Snapshot) -> Table:
    roles = plan.roles()
    known = for_reading({names.fold(a.name): a for a in domain.schema.ordered})
    kinds = known["kinds"]
    for column, role in roles.items():
        if role not in ("finding", "detail"):
            kinds.setdefault(names.fold(column), _KIND_OF_ROLE.get(role, "symbol"))
    kinds |= {names.fold(column): "symbol" for column in plan.asset}
    kinds |= {names.fold(column): "text" for column in plan.text}
    kinds |= {names.fold(c): names.find("kind", k, get_args(Kind)) for c, k in plan.kinds.items()}
    for column in plan.diagnosis:
        if kinds[names.fold(column)] != "symbol":
            raise CreekError(f"the diagnosis {column} must be of kind symbol.")
    needs = [*roles, *plan.kinds, *filter(None, [plan.id, plan.status])]
    known["units"] = {name: unit for name, unit in known["units"].items() if unit}
    chooses = plan.findings is None and not domain.settings.only_declared
    uses = None if chooses else [*needs, *(attribute.name for attribute in domain.schema.ordered)]
    del known["notations"]  # A domain says nothing of how these records are written.
    finest = next(reversed(plan.diagnosis), None)
    if not plan.join_rows:
        return read(source, options, needs=needs, id=plan.id, decision=finest, uses=uses, **known)
    if plan.id is None:
        raise CreekError(
            "nothing says which rows are one job.", Phrase("Name the job with {}.", Option("id"))
        )
    kinds[names.fold(plan.id)] = "text"
    table = read(source, options, needs=needs, decision=finest, uses=uses, **known)
    closing = filter(None, [*plan.diagnosis, plan.outcome, plan.status])
    return joined_jobs(
        table,
        table.name(plan.id),
        date=plan.date and table.name(plan.date),
        cost=plan.cost and table.name(plan.cost),
        steps=[*map(table.name, plan.solution)],
        last=[*map(table.name, closing)],
    )


def _standings(
    table: Table, status: str | None, ids: Sequence[str], domain: Snapshot
) -> tuple[dict[str, Standing], Table]:
    """Return the standings that a column of statuses gives, and the table without that column."""
    if status is None:
        return {}, table
    standings, status = {}, table.name(status)
    for row, written in enumerate(table.columns[status].cells()):
        try:
            if (standing := read_standing(domain, written, None)) != USUAL:
                standings[ids[row]] = standing
        except CreekError as error:
            raise error.at(table.place(row)) from None
    return standings, table.select(name for name in table.columns if name != status)


def _stated_roles(
    table: Table, plan: Plan, domain: Snapshot, id_column: str | None
) -> dict[str, Role]:
    """Return the roles that the user or the domain gave to columns."""
    roles = {table.name(column): role for column, role in plan.roles().items()}
    given = set(roles.values())
    for column in table.columns:
        declared = domain.schema.get(column)
        if declared and column not in roles and column != id_column:
            unwanted = (
                declared.role == "finding" and not declared.traits.is_free_text and plan.findings
            )
            filled = declared.role in ("diagnosis", "outcome") and declared.role in given
            roles[column] = "detail" if unwanted or filled else declared.role
    levels = (column for column, role in roles.items() if role == "diagnosis")
    diagnosis = max(levels, key=lambda column: len(table.columns[column].values), default=None)
    if diagnosis and len(table.columns[diagnosis].values) > MAX_DIAGNOSES:
        raise LimitError(
            f"{table.origin}: {diagnosis} has {len(table.columns[diagnosis].values):,} different "
            f"values, and the limit for a diagnosis is {MAX_DIAGNOSES:,}.",
            Phrase(
                "If it is free text, {pass} it as {} or {}.", Option("solution"), Option("text")
            ),
        )
    return roles


def _unknown_words(
    table: Table, roles: Mapping[str, Role], plan: Plan, id_column: str | None
) -> dict[str, list[str]]:
    """Return each column that may hold placeholders, with those that the user named for it."""
    usual = [column for column, role in roles.items() if role in ("diagnosis", "solution")]
    words: dict[str, list[str]] = {column: [] for column in usual}
    for given in plan.unknown:
        pattern, equals, word = (part.strip() for part in given.partition("="))
        if equals and pattern and word:
            columns = [column for column in columns_matching(table, pattern) if column != id_column]
        elif usual:
            columns, word = usual, given
        else:
            raise CreekError(
                f'there is no diagnosis or solution to read "{given}" in. '
                f'For another column, write "COLUMN={given}".'
            )
        for column in columns:
            words.setdefault(column, []).append(word)
    return words


def _without_placeholders(
    table: Table, roles: Mapping[str, Role], unknown: Mapping[str, list[str]], domain: Snapshot
) -> Table:
    """Return the table with its placeholders unknown, and a note of each."""
    columns, unread, notes = dict(table.columns), dict(table.unread), list(table.notes)
    met = set[str]()
    for name, words in unknown.items():
        declared = domain.schema.get(name) or Attribute(id=name, name=name)
        as_read = {"role": roles.get(name, "finding"), "kind": columns[name].kind}
        attribute = _with_unknown(declared.model_copy(update=as_read), words)
        if counts := count_placeholders(attribute, columns[name]):
            columns[name] = without_placeholders(attribute, columns[name])
            # Like "?", a placeholder is no blank, and so never means "does not apply".
            unread[name] = (columns[name].codes == UNKNOWN_CODE) & ~table.blanks(name)
            met.update(map(names.fold, counts))
            listed = [f'"{word}" ({counted(rows, "row")})' for word, rows in counts.most_common()]
            sentence = f"{name} is read as not recorded where it is {some(listed)}"
            notes.append(ColumnNote(sentence, column=name))
    named = {word for words in unknown.values() for word in words}
    if unmet := sorted(word for word in named if names.fold(word) not in met):
        notes.append(f"no case has the placeholder {names.quoted(unmet, 'or')} yet")
    return replace(table, columns=columns, unread=unread, notes=tuple(notes))


def _with_unknown(attribute: Attribute, words: Sequence[str]) -> Attribute:
    return attribute.model_copy(update={"unknown": tuple(sorted({*attribute.unknown, *words}))})


def _with_users_words(
    attributes: Mapping[str, Attribute], table: Table, plan: Plan, unknown: Mapping[str, list[str]]
) -> dict[str, Attribute]:
    """Return the attributes with the user's words, so that later cases are read the same way."""
    told = dict(attributes)
    told |= {name: _with_unknown(told[name], words) for name, words in unknown.items()}
    outcomes = [name for name, attribute in told.items() if attribute.role == "outcome"]
    if (plan.worked or plan.failed) and not outcomes:
        raise CreekError(
            "there is no outcome to read as worked or failed.",
            Phrase("Name it with {}.", Option("outcome")),
        )
    for name in outcomes:
        judged = with_verdicts(told[name], plan.worked, plan.failed)
        told[name] = settled(judged, outcomes_in(table.columns[name]))
    return told


def _with_holders(
    attributes: Mapping[str, Attribute], table: Table, plan: Plan
) -> dict[str, Attribute]:
    """Return the attributes with the named asset, date and cost in place of a domain's."""
    holders = {table.name(column): holds for column, holds in plan.holders().items()}
    marked = {
        name: a.model_copy(update={"holds": None}) if a.holds in holders.values() else a
        for name, a in attributes.items()
    }
    for position, (name, holds) in enumerate(holders.items()):
        fields: dict[str, Any] = {"holds": holds}
        if holds == "asset":
            fields["asset_level"] = position
        elif marked[name].role == "detail":
            fields["note"] = f"is the {holds}"
        marked[name] = marked[name].model_copy(update=fields)
        require_kind_fits(marked[name])
    return marked


def _with_shown(
    attributes: Mapping[str, Attribute], table: Table, plan: Plan
) -> dict[str, Attribute]:
    """Return the attributes with those that the plan shows marked, in place of a domain's."""
    if not plan.show:
        return dict(attributes)
    shown = {column for pattern in plan.show for column in columns_matching(table, pattern)}
    return {name: a.model_copy(update={"shown": name in shown}) for name, a in attributes.items()}


def _attributes(
    table: Table, choices: Mapping[str, Assignment], domain: Snapshot
) -> tuple[dict[str, Attribute], dict[str, Concept]]:
    """Return an attribute for each column, and the concepts that the net lacks for them."""
    net, attributes, concepts = domain.net, {}, {}
    taken = {*domain.schema.bindings, *domain.schema.attributes}
    findings = [column for column, choice in choices.items() if choice.role == "finding"]
    inapplicable = blanks_that_do_not_apply(table, findings)
    for column, choice in sorted(choices.items()):
        role = choice.role
        note = "; ".join(filter(None, [choice.note, inapplicable.get(column)]))
        fields: dict[str, Any] = {
            "name": column,
            "role": role,
            "note": note,
            "category": choice.category,
        }
        fields |= {"notation": table.notations.get(column), "source_unit": ""}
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
        attributes[column] = Attribute(
            id=concept.id,
            kind="sequence" if steps else kind,
            afterwards=choice.afterwards,
            private=choice.private or _is_declared_private(domain, column),
            **fields,
        )
    return attributes, concepts


def _is_declared_private(domain: Snapshot, column: str) -> bool:
    declared = domain.schema.get(column)
    return declared is not None and declared.private


def _lists_steps(column: Column) -> bool:
    """Return whether solutions draw on a vocabulary of short steps, and are not free text."""
    if len(column.values) > _MOST_STEP_LISTS:
        return False
    steps = {step for text in column.values for step in cells.split_members(text)}
    few = len(steps) <= min(_MOST_STEPS, max(column.frequencies.sum() / 2, _FEW_STEPS))
    return few and all(len(step.split()) <= _LONGEST_STEP for step in steps)


def _as_steps(column: Column) -> Column:
    """Return solutions that were read as text as sequences, with one spelling for each step."""
    steps = sorted({step for text in column.values for step in cells.split_members(text)})
    spelling = {names.fold(step): step for step in reversed(steps)}
    return column.mapped(
        "sequence",
        lambda text: tuple(spelling[names.fold(s)] for s in cells.split_members(text)) or None,
    )
