"""Classes found in a table without a teacher, and AutoClass's reports on them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import rel_entr

from creek.core import names, progress
from creek.core.arrays import Floats
from creek.core.errors import CreekError
from creek.core.messages import Note, Option, Phrase
from creek.core.results import Result
from creek.mining.autoclass.mixture import Mixture, search
from creek.mining.autoclass.terms import (
    RECORDED,
    UNKNOWN_STATE,
    Trait,
    candidate_models,
    traits_of,
    uninformative,
)
from creek.mining.distributions import Rows, rounding
from creek.mining.options import AutoClassOptions, Labels
from creek.mining.parameters import takes
from creek.mining.tables import headers, read_table
from creek.warehouse.coded import PRESENT
from creek.warehouse.column import NOT_APPLICABLE, spell
from creek.warehouse.screening import choose_findings
from creek.warehouse.table import Table

if TYPE_CHECKING:
    import pandas as pd

    from creek.warehouse.reader import Source

_DESCRIBED = 3
"""The most traits in a class's description."""
_FAINT = 0.05
"""A trait with less than this share of the strongest one's influence is left out of it."""


@dataclass(frozen=True)
class Influence(Result):
    """The KL divergence, in nats, from an attribute in a class to the same in the whole table."""

    attribute: str
    influence: float
    typical: str
    share: float
    """What sets the class apart in it, in words, and the share of its members in that state."""
    blank: bool
    """Whether that state is unknown or not applicable."""


@dataclass(frozen=True)
class Class(Result):
    """One class. `weight` is its share of the rows, and `typical` its likeliest member's row."""

    label: int
    size: int
    weight: float
    strength: float
    """The geometric mean probability of its members, over that of the strongest class."""
    description: str
    typical: int
    influences: tuple[Influence, ...] = field(repr=False)


@dataclass(frozen=True)
class Clustering(Result):
    """The classes of a table, labelled from 0 with the largest first. Each row has a label."""

    classes: tuple[Class, ...]
    influences: Mapping[str, float]
    """Each attribute's influence, averaged over the classes by weight; the greatest is 1."""
    together: tuple[str, ...]
    """The numbers that share a multivariate normal term."""
    score: float
    """The Cheeseman-Stutz log marginal likelihood, with numbers standardised."""
    notes: tuple[str, ...]
    labels: tuple[int, ...] = field(repr=False)
    ids: tuple[str, ...] = field(repr=False)
    """Each row's number in its source, or its case's id."""
    _memberships: Floats = field(repr=False, compare=False)

    @property
    def memberships(self) -> Floats:
        """The probability of each class, for each row."""
        return self._memberships.T.copy()

    def by_case(self) -> pd.DataFrame:
        """Return each row's likeliest class and the runner-up (AutoClass's cross-reference)."""
        import pandas as pd

        order = np.argsort(-self._memberships, axis=0, kind="stable")[:2]
        chances = np.take_along_axis(self._memberships, order, axis=0)
        columns: dict[str, Any] = {"id": self.ids, "class": order[0], "probability": chances[0]}
        if len(order) > 1:
            columns |= {"next class": order[1], "next probability": chances[1]}
        return pd.DataFrame(columns)

    def by_class(self) -> pd.DataFrame:
        """Return each class's rows, the surest first (AutoClass's cross-reference by class)."""
        members = self.by_case()[["class", "id", "probability"]]
        return members.sort_values(
            ["class", "probability"], ascending=[True, False], ignore_index=True
        )

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each class."""
        import pandas as pd

        return pd.DataFrame([c.to_dict() for c in self.classes]).drop(columns="influences")

    def __str__(self) -> str:
        lines = (f"class {c.label} ({c.size:,} rows): {c.description}" for c in self.classes)
        return "\n".join([*self.notes, *lines])


@takes(AutoClassOptions)
def clusters(source: Source | Table, options: AutoClassOptions) -> Clustering:
    """Find the classes that best explain a table, and how many there are (AutoClass).

    Args:
        source: A DataFrame, a list of dicts, a file or a table.

    >>> rows = [{"part": "seal", "sign": "drip"}] * 12 + [{"part": "gear", "sign": "noise"}] * 8
    >>> print(clusters(rows))
    class 0 (12 rows): part = seal (100%), sign = drip (100%)
    class 1 (8 rows): part = gear (100%), sign = noise (100%)
    """
    table = read_table(source, None, options.reading)
    if not len(table):
        raise CreekError(f"{table.origin} has no rows to put in classes. Add some.")
    block = None if options.together is None else _named(table, options.together)
    traits, notes = _traits(table, options.attributes, block or [])
    # In the order of what they hold, so that the order of the rows changes nothing.
    keys = [key for trait in traits for key in (trait.codes, trait.numbers) if key is not None]
    order = np.lexsort([np.zeros(len(table)), *keys])
    run = partial(search, tries=options.tries, most=options.max_classes, seed=options.seed)
    models = candidate_models([trait.take(order) for trait in traits], block)
    found = ((run(terms, len(table)), covarying) for covarying, terms in models)
    mixture, block = max(found, key=lambda pair: pair[0].score)
    if len(mixture.joint) == options.max_classes:
        remedy = Phrase("Raise {} to look for more.", Option("max_classes"))
        notes.append(Note(f"Stopped at {options.max_classes} classes.", remedy))
    return _report(table, traits, _settled(mixture, np.argsort(order)), block, notes)


def _named(table: Table, labels: Labels) -> list[str]:
    return [*map(table.name, headers(labels))]


def _traits(table: Table, attributes: Labels, block: list[str]) -> tuple[list[Trait], list[str]]:
    """Return the variables to model, and notes on the rest.

    Columns that were named are not screened.
    """
    chosen = [*table.columns] if attributes is None else _named(table, attributes)
    left = {name: "is free text" for name in chosen if table.columns[name].traits.is_free_text}
    if attributes is None:
        left = choose_findings(table, sorted({*chosen} - {*block}), None) | left
    traits = traits_of({n: table.columns[n] for n in chosen + block if n not in left})
    notes = [*table.notes, *(f"Left out: {name} {why}." for name, why in left.items())]
    if idle := [name for name in uninformative(traits) if name not in block]:
        notes.append(f"Set aside, with one hump and no tie to any column: {names.quoted(idle)}.")
    return [replace(t, numbers=None, scaled=None) if t.name in idle else t for t in traits], notes


def _settled(mixture: Mixture, rows: Rows) -> Mixture:
    """Put the rows back in order, sort the classes by size, and drop any that no row prefers."""
    sizes = np.bincount(mixture.memberships.argmax(axis=0))
    kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    memberships = mixture.memberships[kept][:, rows]
    return Mixture(
        memberships / memberships.sum(axis=0), mixture.joint[kept][:, rows], mixture.score
    )


def _report(
    table: Table, traits: list[Trait], mixture: Mixture, block: list[str], notes: list[str]
) -> Clustering:
    memberships, joint, score = mixture
    labels, weights = memberships.argmax(axis=0), memberships.mean(axis=1)
    strengths = (memberships * joint).sum(axis=1) / memberships.sum(axis=1) - np.log(weights)
    described = progress.track("describing classes", traits)
    by_trait = [[*_influences(trait, memberships, labels)] for trait in described]
    classes = []
    for label, weight in enumerate(weights.tolist()):
        own = sorted((found[label] for found in by_trait), key=lambda i: -round(i.influence, 9))
        description = _description(own) if len(weights) > 1 else "all rows: no classes were found"
        members = np.flatnonzero(labels == label)
        typical = members[(joint[label, members] + np.log(memberships[label, members])).argmax()]
        strength = float(np.exp(strengths[label] - strengths.max()))
        classes.append(
            Class(label, len(members), weight, strength, description, int(typical), (*own,))
        )
    overall = {found[0].attribute: weights @ [i.influence for i in found] for found in by_trait}
    greatest = max([*overall.values(), 1e-6])
    ranking = {
        name: float(overall[name] / greatest) for name in sorted(overall, key=lambda n: -overall[n])
    }
    return Clustering(
        tuple(classes),
        ranking,
        tuple(block),
        score,
        tuple(notes),
        tuple(labels.tolist()),
        tuple(map(str, table.lines.tolist())),
        memberships,
    )


def _description(influences: list[Influence]) -> str:
    """Describe a class by its strongest traits.

    Those that most members have come first, and blanks last.
    """
    marked = [i for i in influences if i.influence >= _FAINT * min(influences[0].influence, 1)]
    usual = sorted((i for i in marked if i.share >= 0.5), key=lambda i: i.blank) or marked
    return ", ".join(influence.typical for influence in usual[:_DESCRIBED])


def _influences(trait: Trait, memberships: Floats, labels: Rows) -> Iterator[Influence]:
    """Yield a trait's influence on each class."""
    # A blank set gives its members the code -1, and so no share.
    places = trait.codes.astype(np.intp) + 1

    def shares_of(places: Rows, weights: Floats | None = None) -> Floats:
        counts = np.bincount(places, weights, len(trait.states) + 1)
        return counts[1:] / counts.sum()

    whole = shares_of(places)
    known = trait.codes == (trait.states.index(RECORDED) if trait.scaled is not None else -1)
    error = 0 if trait.scaled is None else rounding(trait.scaled)
    for label, weights in enumerate(memberships):
        shares, members = shares_of(places, weights), labels == label
        parts = rel_entr(shares, whole * shares.sum() / whole.sum())
        if trait.scaled is not None and (known & members).any():
            mean = np.average(trait.scaled[known], weights=weights[known])
            variance = np.average((trait.scaled[known] - mean) ** 2, weights=weights[known])
            ratio, state = (variance + error) / (1 + error), trait.states.index(RECORDED)
            parts[state] += shares[state] * (ratio - 1 - np.log(ratio) + mean**2 / (1 + error)) / 2
        held = shares_of(places[members])
        state = int(np.where(held > 0, parts, -np.inf).argmax())
        words = _in_words(trait, state, members, f"({held[state]:.0%})")
        blank = trait.states[state] in (UNKNOWN_STATE, str(NOT_APPLICABLE))
        yield Influence(trait.name, max(float(parts.sum()), 0), words, float(held[state]), blank)


def _in_words(trait: Trait, code: int, members: Any, share: str) -> str:
    state, holding = trait.states[code], members & (trait.codes == code)
    if trait.numbers is not None and state == RECORDED:
        ends = np.quantile(trait.numbers[holding], [0.1, 0.9], method="nearest").tolist()
        rounded = ends if trait.kind == "date" else [float(f"{end:.4g}") for end in ends]
        low, high = (spell(trait.kind, e) for e in (rounded if len({*rounded}) > 1 else ends))
        return f"{trait.name} mostly {low if low == high else f'{low} to {high}'}"
    if trait.member is not None:
        column = trait.name.removesuffix(f"={trait.member}")
        return f"{column} {'has' if state == PRESENT else 'lacks'} {trait.member} {share}"
    return f"{trait.name} {'is' if state in (UNKNOWN_STATE, RECORDED) else '='} {state} {share}"
