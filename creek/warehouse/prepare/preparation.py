"""A table on its way to being prepared. Each step gives the next one, and lengthens its recipe."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Unpack

import numpy as np
import pandas as pd

from creek.core import names, progress
from creek.core.arguments import checked
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Option, Phrase
from creek.warehouse import bins as binning
from creek.warehouse import screening
from creek.warehouse.coded import DEFAULT_BINS, UNKNOWN
from creek.warehouse.column import FIRST_CODE, NOT_APPLICABLE, ORDERED, UNKNOWN_CODE, Column, Kind
from creek.warehouse.kinds.column_notes import without_notes_on
from creek.warehouse.kinds.traits import KINDS
from creek.warehouse.options import ReadKeywords, ReadOptions
from creek.warehouse.prepare import criteria, describe, fitting, information, search, steps
from creek.warehouse.prepare.describe import Profile
from creek.warehouse.prepare.recipe import Recipe, frame_of, validated
from creek.warehouse.reader import Source, read
from creek.warehouse.table import Table
from creek.warehouse.writer import write_table

Names = Sequence[str] | str | None
MAX_BINS = 1_000
"""More bins than this would summarise nothing."""


@dataclass(frozen=True, eq=False, repr=False)
class Preparation:
    """A table with the steps taken so far, from `creek.prepare`. Each step returns the next.

    >>> rows = [{"depth": depth, "leak": depth > 4} for depth in (1, 2, 3, 7, 8, 9.5)]
    >>> Preparation.of(rows, decision="leak").discretise().recipe.query({"depth": 6})
    {'depth': '>=5'}
    """

    source: Table
    table: Table
    recipe: Recipe

    @classmethod
    @checked
    def of(
        cls,
        source: Source | Table,
        *,
        decision: Hashable | None = None,
        id: Hashable | None = None,
        findings: Names = None,
        carry: Names = None,
        not_applicable: Names = None,
        kinds: Mapping[str, Kind] | None = None,
        recipe: Recipe | None = None,
        **reading: Unpack[ReadKeywords],
    ) -> Preparation:
        """Read `source`, or go on from where a `recipe` leaves it.

        Args:
            source: A file, a database, a DataFrame or a list of dicts.
            decision: The column to predict.
            id: The column that names a row.
            findings: The findings to keep, beside the decision, the id and `carry`. By default
                every column is kept, and those that make no finding are carried.
            carry: Columns that are kept, and that a step changes only if it names them.
            not_applicable: The columns whose blanks mean "does not apply". By default they are
                found as `build` finds them.
            kinds: By column, a kind that overrules inference.
            recipe: Steps to repeat first. It names its own columns.
            **reading: How to read the source; see `ReadKeywords`.
        """
        decision, id = (None if label is None else str(label) for label in (decision, id))
        if recipe:
            if not isinstance(source, Table) and any((decision, id, findings, carry, kinds)):
                raise CreekError("a recipe names its own columns. Give it, or name them, not both.")
            table = recipe.columns_of(source, "training", ReadOptions(**reading))
            return cls(table, recipe.replay(table, "training"), recipe)
        aside = names.listed([name for name in (decision, id) if name]) + names.listed(carry)
        if isinstance(source, Table):
            table = source
        else:
            needs = [*aside, *names.listed(findings)]
            uses, options = None if findings is None else needs, ReadOptions(**reading)
            table = read(source, options, needs=needs, kinds=kinds or {}, id=id, uses=uses)
        if not len(table):
            raise CreekError(f"{table.origin} has no rows to prepare.")
        aside, notes = list(map(table.name, aside)), list(table.notes)
        blanks = list(map(table.name, names.listed(not_applicable)))
        if findings is None:
            for name in (name for name in table.columns if name not in aside):
                if why := screening.choose_findings(table, [name], None).get(name):
                    aside.append(name)
                    notes.append(f"{name} is carried along: it {why}")
        else:
            wanted = {*aside, *map(table.name, names.listed(findings))}
            notes = without_notes_on(table.columns.keys() - wanted, notes)
            table = table.select(name for name in table.columns if name in wanted)
        all_kinds = {name: column.kind for name, column in table.columns.items()}
        chosen = {
            n: kind
            for n, kind in all_kinds.items()
            if n not in aside and not KINDS[kind].is_free_text
        }
        if not_applicable is None:
            gated = screening.blanks_that_do_not_apply(table, list(chosen))
            notes += [f"{name} is {why}, so its blanks are n/a" for name, why in gated.items()]
            blanks = list(gated)
        recipe = Recipe(
            decision=decision and table.name(decision),
            id=id and table.name(id),
            findings=chosen,
            carried={name: kind for name, kind in all_kinds.items() if name not in chosen},
            units={name: unit for name, unit in table.units.items() if name in all_kinds} or None,
        )
        table = replace(table, notes=tuple(notes))
        return cls(table, table, recipe)._each(
            [name for name in blanks if name in table.columns],
            lambda name, _: steps.Fill(column=name, values=((str(NOT_APPLICABLE), 1),)),
        )

    def __repr__(self) -> str:
        sizes = f"{len(self.table):,} rows, {len(self.findings):,} findings"
        return f"<Preparation of {self.table.origin}: {sizes}, {len(self.recipe.steps):,} steps>"

    @property
    def findings(self) -> list[str]:
        """The columns that describe a row."""
        return [name for name in self.table.columns if name not in self.recipe.carried]

    def to_frame(self) -> pd.DataFrame:
        """Return the prepared rows, for `creek.build` and the miners."""
        return frame_of(self.table)

    @checked
    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the prepared rows to a file.

        Args:
            path: A .csv, .xlsx, .jsonl, .parquet or .ros file.
            overwrite: Whether to replace a file that is there.
        """
        write_table(self.to_frame(), Path(path), overwrite=overwrite)

    def held_out(self) -> pd.DataFrame:
        """Return the rows that the samples left out, prepared as new rows: a set to test on."""
        table, out = self.source, np.zeros(len(self.source), np.bool_)
        for step in self.recipe.steps:
            before, table = table, step.apply(table)
            if isinstance(step, steps.Sample):
                out |= np.isin(self.source.lines, np.setdiff1d(before.lines, table.lines))
        return frame_of(self.recipe.replay(self.source.take(out), "new"))

    def profile(self) -> Profile:
        """Return each column's kind, distinct and absent cells, and range or commonest value."""
        return Profile(tuple(describe.profile(*named) for named in self.table.columns.items()))

    @checked
    def frequencies(self, column: Hashable) -> Profile:
        """Return how many rows hold each value of a column, and with which decisions.

        Args:
            column: The column to count.
        """
        decision = self.table.columns.get(self.recipe.decision or "")
        return Profile(
            describe.frequencies(self.table.columns[self.table.name(str(column))], decision)
        )

    def noise(self) -> describe.Noise:
        """Return how far equal rows differ in their decision, and so the best accuracy."""
        columns, classes = self._decided()
        return describe.noise([column.codes for column in columns.values()], classes)

    def rank(self) -> Profile:
        """Return the findings by their mutual information with the decision."""
        columns, classes = self._decided()
        return Profile(information.ranking(_states(columns), classes))

    @checked
    def related(self, least: float = 0.5) -> Profile:
        """Return the groups of findings that say much the same.

        Args:
            least: The share of information, in (0, 1], that a group has in common.
        """
        if not 0 < least <= 1:
            raise CreekError(f"a share of information lies in (0, 1], and {least} does not.")
        columns = self.table.select(self.findings).columns
        return Profile(information.related(_states(columns), least))

    @checked
    def search(
        self, size: int, method: str = "floating", criterion: str = "information"
    ) -> search.Subset:
        """Return the subset of findings that separates the classes best.

        Args:
            size: How many findings to choose.
            method: "floating", "branch-and-bound" or "exhaustive".
            criterion: "information", or for numbers alone "bhattacharyya" or "divergence".
        """
        method = names.find("method", method, search.METHODS)
        known = ("information", "bhattacharyya", "divergence")
        criterion = names.find("criterion", criterion, known)
        columns, classes = self._decided()
        if criterion != "information":
            columns = {name: column for name, column in columns.items() if column.traits.is_ordered}
        if not 1 <= size <= len(columns):
            raise CreekError(f"cannot choose {size} of the {len(columns)} that suit {criterion}.")
        if criterion == "information":
            rate = criteria.information(list(_states(columns).values()), classes)
        else:
            numbers = [c.by_row(c.numbers, np.nan, np.nan) for c in columns.values()]
            rate = criteria.gaussian(criterion, np.column_stack(numbers), classes)
        rows = len(classes) if criterion == "information" else 1
        return search.search(list(columns), rate, size, method, rows)

    @checked
    def discretise(
        self,
        method: str = "entropy",
        columns: Names = None,
        *,
        bins: int = DEFAULT_BINS,
        fuzzy: bool = False,
    ) -> Preparation:
        """Cut numbers and dates into bins.

        Args:
            method: "entropy" (Fayyad and Irani, 1993), equal "width" or equal "frequency".
            columns: The columns to work on; by default, every finding that suits.
            bins: How many bins of equal width or frequency.
            fuzzy: Whether each bin becomes a column of degrees of membership.
        """
        method = names.find("method", method, ("entropy", "width", "frequency"))
        if not 2 <= bins <= MAX_BINS:
            raise LimitError(f"there can be 2 to {MAX_BINS:,} bins, not {bins:,}.")

        def fit(name: str, column: Column) -> steps.Step:
            if method == "entropy":
                cuts = binning.entropy(column, self._classes())
            else:
                equal = binning.equal_width if method == "width" else binning.equal_frequency
                cuts = equal(column, bins)
            overlaps = fitting.overlaps(column, cuts) if fuzzy else ()
            return steps.Discretise(column=name, cuts=cuts, overlaps=overlaps)

        return self._each(self._named(columns, ORDERED), fit)

    @checked
    def group(self, column: str | int, groups: Mapping[str, Sequence[str]]) -> Preparation:
        """Replace some values of a column by the names of their groups.

        Args:
            column: A column of symbols or sets.
            groups: The values of each group, by its name.
        """
        column = str(column)
        held = steps.column_of(self.table, column, ("symbol", "set")).members.symbols
        spelt = {
            name: [names.find("value", value, held, column) for value in names.listed(values)]
            for name, values in groups.items()
        }
        return self._grouped([self.table.name(column)], lambda _: spelt)

    @checked
    def group_rare(self, least: int, columns: Names = None) -> Preparation:
        """Group the rare values as "other".

        Args:
            least: A value in fewer rows than this is rare.
            columns: The columns to work on; by default, every finding that suits.
        """
        named = self._named(columns, ("symbol", "set"))
        return self._grouped(named, lambda column: fitting.rare_values(column, least))

    @checked
    def group_by_decision(self, columns: Names = None) -> Preparation:
        """Group the values that favour the same decision, and those that favour none.

        Args:
            columns: The columns to work on; by default, every finding that suits.
        """
        named, decision = self._named(columns, ("symbol",)), self.table.columns[self._decision()]
        return self._grouped(named, lambda column: fitting.values_by_decision(column, decision))

    @checked
    def missing(self, method: str, columns: Names = None, *, seed: int = 0) -> Preparation:
        """Remove or fill the unknown cells. Those that do not apply are left as they are.

        Args:
            method: "remove" their rows, make them a "value", or fill them with the "mean", the
                "majority" or "proportional" draws.
            columns: The columns to work on; by default, every finding that suits.
            seed: For the draws.
        """
        known = ("remove", "value", "mean", "majority", "proportional")
        method = names.find("method", method, known)
        named = (
            self.findings if columns is None else list(map(self.table.name, names.listed(columns)))
        )
        if method == "remove":
            named += names.listed(self.recipe.decision if columns is None else None)
            return self._then(steps.Complete(columns=tuple(named)))

        def fit(name: str, column: Column) -> steps.Step | None:
            if name == self.recipe.decision:
                raise CreekError(f"{name} is the decision, which is never made up. Use remove.")
            if values := fitting.fill_values(column, method):
                return steps.Fill(column=name, values=tuple(values), seed=seed)
            if method == "value" and UNKNOWN_CODE in column.codes:
                raise CreekError(
                    f'{name} cannot hold "missing" among numbers. Discretise it first.'
                )
            return None

        return self._each(named, fit)

    @checked
    def sample(self, size: float, *, stratified: bool = False, seed: int = 0) -> Preparation:
        """Keep a random sample of the rows. `held_out` returns the rest.

        Args:
            size: A share of the rows, or from 1 up a number of them.
            stratified: Whether the classes keep their shares.
            seed: For the draw.
        """
        with validated("sample"):
            strata = self._decision() if stratified else None
            return self._then(steps.Sample(size=size, strata=strata, seed=seed))

    @checked
    def balance(self, method: Literal["down", "up"] = "down", *, seed: int = 0) -> Preparation:
        """Give every class the same number of rows.

        Args:
            method: "down" leaves rows out, and "up" repeats them.
            seed: For the choice of rows.
        """
        column, id_ = self._decision(), self.recipe.id
        with validated("balance"):
            return self._then(steps.Balance(column=column, method=method, id=id_, seed=seed))

    @checked
    def select(self, findings: int | Sequence[str]) -> Preparation:
        """Keep only some findings.

        Args:
            findings: Their names, or how many to take from the top of `rank`.
        """
        if isinstance(findings, int | np.integer):
            if findings < 1:
                raise CreekError(f"cannot keep {findings} findings. Keep one or more.")
            findings = [item.column for item in self.rank().items[:findings]]
        kept = set(map(self.table.name, names.listed(findings)))
        return self._then(steps.Drop(columns=tuple(n for n in self.findings if n not in kept)))

    def _then(self, step: steps.Step) -> Preparation:
        """Return the preparation after one more step."""
        if not len(table := step.apply(self.table)):
            raise CreekError(f"no row of {table.origin} is left once {step}. Name fewer columns.")
        recipe = self.recipe.model_copy(update={"steps": (*self.recipe.steps, step)})
        return Preparation(self.source, table, recipe)

    def _each(
        self, named: list[str], fit: Callable[[str, Column], steps.Step | None]
    ) -> Preparation:
        """Fit a step to each named column, and take those steps."""
        result = self
        for name in progress.track("preparing columns", list(dict.fromkeys(named))):
            with validated(name):
                step = fit(name, self.table.columns[name])
            result = result._then(step) if step else result
        return result

    def _grouped(self, named: list[str], fit: Callable[[Column], Any]) -> Preparation:
        return self._each(
            named, lambda name, c: steps.Group(column=name, groups=g) if (g := fit(c)) else None
        )

    def _named(self, columns: Names, kinds: tuple[Kind, ...]) -> list[str]:
        if columns is None:
            return [name for name in self.findings if self.table.columns[name].kind in kinds]
        for name in names.listed(columns):
            steps.column_of(self.table, name, kinds)
        return list(map(self.table.name, names.listed(columns)))

    def _decision(self) -> str:
        if self.recipe.decision is None or self.recipe.decision not in self.table.columns:
            raise CreekError(
                "this needs a decision.", Phrase("Name its column with {}.", Option("decision"))
            )
        return self.recipe.decision

    def _classes(self) -> information.States:
        column = self.table.columns[self._decision()]
        return column.by_row(np.arange(len(column.values)), UNKNOWN, UNKNOWN)

    def _decided(self) -> tuple[Mapping[str, Column], information.States]:
        """Return the findings and the classes of the rows that have a decision."""
        decided = self.table.columns[self._decision()].codes >= FIRST_CODE
        if not (decided.any() and self.findings):
            raise CreekError(f"{self.table.origin} needs findings, and rows with a decision.")
        return self.table.select(self.findings).take(decided).columns, self._classes()[decided]


def _states(columns: Mapping[str, Column]) -> dict[str, information.States]:
    return {name: information.states_of(column) for name, column in columns.items()}
