"""Which column is what: the roles that the user gives, and those that creek chooses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from creek.cases.model.attributes import Role
from creek.cases.model.plain_roles import plain_narrative
from creek.cases.model.snapshot import Snapshot
from creek.core import names, progress
from creek.core.choices import Holds
from creek.core.errors import CreekError
from creek.core.messages import Note, Option, Phrase
from creek.core.wording import some
from creek.warehouse import headers
from creek.warehouse.screening import Screening, screen
from creek.warehouse.screening.afterwards import known_afterwards
from creek.warehouse.screening.bookkeeping import contacts_and_records
from creek.warehouse.screening.reasons import category_of
from creek.warehouse.table import Table

_REASONS_LISTED = 10
"""An error says why so many columns were left out, which fills half a screen."""


@dataclass(frozen=True)
class Plan:
    """Which column is what. With no `findings`, they are chosen."""

    diagnosis: Sequence[str] = ()
    """A column for each level of cause, the broadest first."""
    id: str | None = None
    findings: Sequence[str] | None = None
    text: Sequence[str] = ()
    solution: Sequence[str] = ()
    outcome: str | None = None
    task: str | None = None
    events: str | None = None
    status: str | None = None
    asset: Sequence[str] = ()
    """The columns that together name the asset, the broadest first."""
    date: str | None = None
    cost: str | None = None
    join_rows: bool = False
    """Whether the rows that share an id are one job."""
    kinds: Mapping[str, str] = field(default_factory=dict)
    exclude: Sequence[str] = ()
    """Names or patterns of columns that are neither matched nor put in a report."""
    show: Sequence[str] = ()
    """Names or patterns of the columns that tell a case in a list."""
    unknown: Sequence[str] = ()
    """More words that mean "not recorded": `WORD` in the diagnosis and solutions, or `COL=WORD`."""
    worked: Sequence[str] = ()
    failed: Sequence[str] = ()
    """More outcomes that mean that the repair worked, and more that mean that it failed."""

    def roles(self) -> dict[str, Role]:
        """Return the role of each column that is named, under the user's spelling."""
        named: list[tuple[Sequence[str | None], Role]] = [
            (self.diagnosis, "diagnosis"),
            ([self.outcome], "outcome"),
            ([self.task], "task"),
            ([self.events], "events"),
            (self.solution, "solution"),
            ([*self.text, *(self.findings or ())], "finding"),
        ]
        if len({*map(names.fold, self.diagnosis)}) < len(self.diagnosis):
            raise CreekError(f"the diagnosis names a column twice: {names.quoted(self.diagnosis)}.")
        taken = {names.fold(self.id): "id"} if self.id else {}
        roles = {}
        for columns, role in named:
            for column in filter(None, columns):
                if taken.setdefault(names.fold(column), role) != role:
                    other = taken[names.fold(column)]
                    raise CreekError(f"{column} is given as {other} and as {role}. Choose one.")
                roles[column] = role
        for column, holds in self.holders().items():
            if names.fold(column) not in taken:
                roles[column] = "finding" if holds == "asset" else "detail"
        return roles

    def holders(self) -> dict[str, Holds]:
        """Return the columns that hold the asset, the date and the cost, as the user spelt them."""
        named: list[tuple[str | None, Holds]] = [(column, "asset") for column in self.asset]
        named += [(self.date, "date"), (self.cost, "cost")]
        taken = {names.fold(self.id): "id"} if self.id else {}
        for column, holds in named:
            if column and (other := taken.setdefault(names.fold(column), holds)) != holds:
                raise CreekError(f"{column} is given as {other} and as {holds}. Choose one.")
        return {column: holds for column, holds in named if column}


@dataclass(frozen=True)
class Assignment:
    """What a column is used as, and why, if creek chose that."""

    role: Role
    note: str = ""
    afterwards: bool = False
    private: bool = False
    category: str = ""


def choose_roles(
    table: Table, roles: Mapping[str, Role], plan: Plan, domain: Snapshot, id_column: str | None
) -> tuple[dict[str, Assignment], list[str]]:
    """Return what every column but the id is used as, and remarks on the doubtful ones."""
    choices = {column: Assignment(role) for column, role in roles.items()}
    excluded = _excluded(table, plan, id_column)
    choices |= dict.fromkeys(excluded, Assignment("detail", "is excluded", private=True))
    rest = {n: column for n, column in table.columns.items() if n not in choices and n != id_column}
    for column, why in contacts_and_records(rest).items():
        choices[column] = Assignment("detail", why, private=True, category=category_of(why))
    candidates = [column for column in rest if column not in choices]
    is_left_to_creek = plan.findings is None and not domain.settings.only_declared
    has_narrative = any(
        role == "finding" and table.columns[name].traits.is_free_text
        for name, role in roles.items()
    )
    narrative = None
    if is_left_to_creek and not has_narrative:
        narrative = plain_narrative({column: rest[column] for column in candidates})
    if narrative:
        choices[narrative] = Assignment("finding", "is the narrative, by its name and its words")
        candidates.remove(narrative)

    if plan.findings is not None:
        screening = Screening(dict.fromkeys(candidates, "not named as a finding"), {})
    elif domain.settings.only_declared:
        screening = Screening(dict.fromkeys(candidates, "not an attribute of the domain"), {})
    else:
        progress.report("choosing findings")
        levels = [name for name, choice in choices.items() if choice.role == "diagnosis"]
        screening = _screened(table, candidates, levels)
    for column, why in screening.left_out.items():
        is_narrative = rest[column].traits.is_free_text and len(rest[column].values) > 0
        # The reason is stored with the attribute, so it names no one interface's control.
        remedy = ": name it as text to search it" if is_narrative else ""
        choices[column] = Assignment("detail", why + remedy, category=category_of(why))
    findings = [column for column in candidates if column not in choices]
    late = known_afterwards(table, findings)
    choices |= {n: Assignment("finding", late.get(n, ""), afterwards=n in late) for n in findings}

    if not any(choice.role in ("finding", "task", "events") for choice in choices.values()):
        reasons = [f"\n  {n}: {choice.note}" for n, choice in choices.items() if choice.note]
        listed = "".join(reasons[:_REASONS_LISTED])
        raise CreekError(
            f"{table.origin} has no column to match cases on.",
            Phrase("Name some with {} or {}.{}", Option("findings"), Option("text"), listed),
        )
    remarks: list[str] = [
        Note(
            f"{column} is kept as a finding, though it {why}.",
            Phrase("If it is filled in afterwards, name it in {}", Option("exclude")),
        )
        for column, why in screening.telling.items()
    ]
    if narrative:
        other = Phrase("To search another column, name it with {}", Option("text"))
        remarks.append(Note(f"{narrative} is taken as the narrative.", other))
    return choices, remarks


def _screened(table: Table, candidates: Sequence[str], levels: Sequence[str]) -> Screening:
    """Screen the candidates. One that gives any level of the diagnosis away is left out."""
    left_out: dict[str, str] = {}
    telling: dict[str, str] = {}
    decisions: Sequence[str | None] = levels or [None]
    for level in decisions:
        found = screen(table, [name for name in candidates if name not in left_out], level)
        left_out |= found.left_out
        telling |= found.telling
    return Screening(left_out, {name: why for name, why in telling.items() if name not in left_out})


def _excluded(table: Table, plan: Plan, id_column: str | None) -> list[str]:
    """Return the columns that the patterns match, but for those that were given a role."""
    named = {*map(table.name, plan.roles()), id_column}
    excluded = []
    for pattern in plan.exclude:
        matched = columns_matching(table, pattern)
        if named.issuperset(matched):
            raise CreekError(f"{some(matched)} is given a role and is excluded. Choose one.")
        excluded += [column for column in matched if column not in named]
    return excluded


def columns_matching(table: Table, pattern: str) -> list[str]:
    if matched := headers.matching(pattern, table.columns):
        return matched
    raise names.unknown_name("column", pattern, table.columns, table.origin)
