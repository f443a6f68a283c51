"""The options of each miner: their types, defaults, bounds, descriptions and controls.

Nothing else declares them. `parameters.takes` makes them a function's parameters, and the command
line, the API and the form are built from the same fields.
"""

# ruff: noqa: RUF009 - `option` returns a `dataclasses.field`.

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from creek.mining.parameters import Bounds, Control, Options, SourceOptions, option, required

if TYPE_CHECKING:
    from creek.core.arrays import Floats
    from creek.semnet.net import Net
    from creek.warehouse.column import Kind
    from creek.warehouse.keys import ForeignKey

Label = Hashable | None
"""A column, by its header or by a DataFrame's label."""
Labels = Sequence[Hashable] | Hashable | None
"""One column, or several."""
Names = Sequence[str] | None
Pairs = Mapping[Any, str] | None

MAX_RESULTS = 1_000_000
"""The most rules or itemsets that one result holds."""
MAX_DEPTH = 6
"""The most keys in a chain between tables. The paths multiply with each one."""

_COUNT = Bounds(at_least=1)
_NOT_NEGATIVE = Bounds(at_least=0)
_SHARE = Bounds(at_least=0, at_most=1)
_POSITIVE_SHARE = Bounds(above=0, at_most=1)
_LEVEL = Bounds(above=0, below=1)
_BINS = Bounds(at_least=2)


def _numbers(*values: int) -> dict[int | None, str]:
    return {value: str(value) for value in values}


_AUTOMATIC: dict[Any, str] = {None: "Automatic"}
_CONCLUDE = Control("Conclude")
_ACCURACY = Control(
    "Least accuracy", _AUTOMATIC | {p / 100: f"{p}%" for p in (50, 60, 70, 80, 90, 95, 100)}
)
_SUPPORT = Control("Fewest cases", _AUTOMATIC | _numbers(3, 5, 10, 20, 50, 100), limit=2**31 - 1)
_LENGTH = Control("Most conditions", _numbers(1, 2, 3, 4), limit=5)


def _seed() -> int:
    return option(0, "The seed of its random choices.", _NOT_NEGATIVE)


def _blank() -> str:
    return option("unknown", 'What an empty cell means: "unknown" or "n/a".')


def _attributes() -> Labels:
    return option(None, "Use only these columns.")


def _cluster() -> str | None:
    return option(None, "The address of a Dask scheduler, to spread the work over.")


def _price() -> float | None:
    return option(None, "The bits that a test must save; 0 if there is no noise.")


def _most_proposals() -> int:
    return option(20, "The most proposals to make.", _NOT_NEGATIVE)


@dataclass(frozen=True)
class DecisionOptions(SourceOptions):
    """What every miner of one table with a decision takes."""

    decision: Label = option(
        None, "The column to predict. In a knowledge base, the diagnosis.", control=_CONCLUDE
    )
    _: KW_ONLY
    attributes: Labels = _attributes()


@dataclass(frozen=True, kw_only=True)
class RoughSetOptions(DecisionOptions):
    """The options of `approximations` and `indiscernibility`."""

    bins: int | None = option(
        None,
        "Put each column of many numbers in this many bins.",
        _BINS,
        Control(
            "Bins for numbers",
            {None: "None: each number is a value"} | _numbers(3, 5, 10),
            limit=100,
        ),
    )
    blank: str = _blank()


@dataclass(frozen=True)
class ReductOptions(RoughSetOptions):
    """The options of `reducts`."""

    method: str = option(
        "johnson",
        "The search: johnson, exhaustive, genetic or dynamic.",
        control=Control(
            "Find",
            {
                "johnson": "One, quickly (Johnson)",
                "genetic": "Several short ones (genetic)",
                "dynamic": "The stablest (dynamic)",
                "exhaustive": "All, for up to 10 seconds",
            },
        ),
    )
    _: KW_ONLY
    objects: bool = option(False, "Find each row's own reducts.")
    share: float = option(
        1.0, "The share of the pairs to tell apart; below 1, approximate.", _POSITIVE_SHARE
    )
    preserve: str = option(
        "discernibility",
        "What to keep of an inconsistent table: discernibility, generalised or positive.",
    )
    seconds: float = option(10, "The time limit of an exhaustive search.", _NOT_NEGATIVE)
    most: int = option(10_000, "The most reducts that an exhaustive search finds.", _COUNT)
    seed: int = _seed()


@dataclass(frozen=True)
class _RuleInductionOptions(DecisionOptions):
    method: str = option("selective", "selective, or a method of reducts.")
    _: KW_ONLY
    bins: int | None = option(None, "The bins for each column of many numbers.", _BINS)
    blank: str = _blank()
    objects: bool = option(False, "Make rules of each row's own reducts.")
    accuracy: float | None = option(
        None, "The least accuracy; 1 gives definite rules.", _SHARE, _ACCURACY
    )
    support: int | None = option(
        None, "The fewest rows for a rule. By default, held-out rows choose.", _COUNT, _SUPPORT
    )
    vote: "Callable[[Floats, Any], Floats] | None" = option(
        None, "How matching rules decide between them: a `rules.Vote`."
    )
    seed: int = _seed()


@dataclass(frozen=True, kw_only=True)
class RoughRuleOptions(_RuleInductionOptions):
    """The options of `rough_rules`."""

    plain: bool = option(False, "Test single values only, with no ranges or exclusions.")


@dataclass(frozen=True, kw_only=True)
class RuleProposalOptions(_RuleInductionOptions):
    """The options of `kb.mining.proposals`, whose rules are always plain."""

    most: int = _most_proposals()


@dataclass(frozen=True, kw_only=True)
class KexOptions(DecisionOptions):
    """The options of `kex`."""

    blank: str = _blank()
    max_length: int = option(3, "The most literals in a rule.", _COUNT, _LENGTH)
    alpha: float = option(0.05, "The level of the chi-square test.", _LEVEL)


@dataclass(frozen=True, kw_only=True)
class TreeOptions(DecisionOptions):
    """The options of `tree_rules`."""

    price: float | None = option(
        None, "The bits that a leaf must save. By default, held-out rows choose.", _NOT_NEGATIVE
    )
    seed: int = _seed()


@dataclass(frozen=True, kw_only=True)
class NaiveBayesOptions(DecisionOptions):
    """The options of `naive_bayes`."""

    blank: str = _blank()
    correction: str = option("laplace", "For a count of zero: laplace, m-estimate or no-match.")
    strength: float = option(1, "Laplace's k, or m.", Bounds(above=0, below=math.inf))
    numbers: str = option(
        "bins", 'Numbers go into "bins" that part the classes, or are "normal" in each.'
    )


@dataclass(frozen=True, kw_only=True)
class AutoClassOptions(SourceOptions):
    """The options of `clusters`."""

    attributes: Labels = _attributes()
    together: Labels = option(
        None, "The numbers that covary within a class. By default, the evidence decides."
    )
    tries: int = option(4, "The random starts of the search.", _COUNT)
    max_classes: int = option(
        50,
        "Stop at this many classes.",
        _COUNT,
        Control("Most classes", _numbers(3, 5, 10, 20, 50), limit=200),
    )
    seed: int = _seed()


@dataclass(frozen=True)
class AssociationOptions(SourceOptions):
    """The options of `associations`."""

    succedent: Labels = option(
        None,
        "The columns that rules conclude. By default any; in a knowledge base, the diagnosis.",
        control=_CONCLUDE,
    )
    _: KW_ONLY
    antecedent: Labels = option(None, "The columns that rules test. By default, the others.")
    condition: Labels = option(None, "Mine within each value of these columns.")
    quantifier: str = option(
        "implication",
        "When a rule holds: implication, double-implication, equivalence, above-average, "
        "below-average, critical-implication, fisher or chi-square.",
    )
    confidence: float | None = option(
        None, "The least share, for a quantifier that takes one; 0.9 by default.", _SHARE, _ACCURACY
    )
    margin: float | None = option(None, "The least distance from the average; 0.5 by default.")
    alpha: float | None = option(None, "The level of a quantifier's test; 0.05 by default.")
    base: int | None = option(
        None, "The fewest rows with both sides; by default 1% of all, or 5.", _COUNT, _SUPPORT
    )
    max_length: int = option(3, "The most literals in an antecedent.", _COUNT, _LENGTH)
    max_succedent: int = option(1, "The most literals in a succedent.", _COUNT)
    max_condition: int = option(1, "The most literals in a condition.", _COUNT)
    literals: Pairs = option(
        None, "A column's literals: subsets:N, intervals:N, [left-|right-]cuts:N or only:VALUE."
    )
    negate: Labels = option(None, "Also negate the literals of these columns.")
    missing: str = option("delete", "What an unknown cell does: delete, secured or optimistic.")
    important: Labels = option(None, "Try these columns first.")
    top: int | None = option(
        None, "Keep only this many of the best rules.", Bounds(at_least=1, at_most=MAX_RESULTS)
    )
    fdr: float | None = option(None, "Hold the rate of false discoveries to this.", _LEVEL)
    time_limit: float | None = option(
        None, "Stop after this many seconds, with the rules found so far.", Bounds(above=0)
    )
    bins: int | None = option(5, "The bins for each column of many numbers.", _BINS)
    blank: str = _blank()
    cluster: str | None = _cluster()


@dataclass(frozen=True, kw_only=True)
class AssociationProposalOptions(AssociationOptions):
    """The options of `kb.mining.association_proposals`."""

    most: int = _most_proposals()


@dataclass(frozen=True)
class ItemsetOptions(SourceOptions):
    """The options of `itemsets`."""

    support: float = option(0.01, "The least share of the baskets.", _POSITIVE_SHARE)
    _: KW_ONLY
    max_length: int = option(3, "The most items in a set.", _COUNT)
    item: Label = option(None, 'The column that holds an item, or several between ";".')
    basket: Label = option(None, "The column that says which basket a row is in.")
    attributes: Labels = option(None, "In a table with a row for each basket, use only these.")
    bins: int | None = option(5, "In such a table, the bins for a column of many numbers.", _BINS)
    blank: str = _blank()
    cluster: str | None = _cluster()


@dataclass(frozen=True, kw_only=True)
class RelationalOptions(SourceOptions):
    """What every miner of several tables takes."""

    main: str | None = option(None, "The table with a row for each case.")
    key: Names = option(None, "The column or columns that join the other tables to it.")
    keys: "Iterable[ForeignKey | str]" = option((), "Other foreign keys.")
    kinds: "Mapping[str, Kind] | None" = option(None, "Kinds, by COLUMN or TABLE.COLUMN.")


@dataclass(frozen=True, kw_only=True)
class RelMinerOptions(RelationalOptions):
    """The options of `virtual_attributes`."""

    until: str | None = option(None, "A column of the main table. Only earlier rows count.")
    dated: Pairs = option(None, "The column that says when a table's rows came.")
    timeless: Names = option(None, "The tables whose rows were always known.")
    ignore: Names = option(None, "Leave out each TABLE or TABLE.COLUMN.")
    most: int = option(100, "The most attributes to keep.", Bounds(at_least=1, at_most=2_000))
    depth: int = option(4, "The most keys in a chain.", Bounds(at_least=1, at_most=MAX_DEPTH))


@dataclass(frozen=True, kw_only=True)
class ExampleOptions(RelationalOptions):
    """What every ILP miner takes: the examples are a table's rows, or a predicate's tuples."""

    ignore: Names = option(None, "Leave out each COLUMN of the main table, or TABLE.COLUMN.")
    background: "Mapping[str, Iterable[Any]] | Net | None" = option(
        None, "Facts or a net, to use beside the tables."
    )
    target: "str | None" = option(None, "For plain facts or a net: the predicate to describe.")
    modes: "Iterable[str] | None" = option(None, "With a target: how predicates may be used.")


@dataclass(frozen=True, kw_only=True)
class WarmrOptions(ExampleOptions):
    """The options of `warmr`."""

    frequency: float = option(0.1, "The least share of the examples.", _POSITIVE_SHARE)
    confidence: float = option(0.9, "The least confidence of a rule.", _SHARE)
    max_steps: int = option(2, "The most tests in a query.", _COUNT)
    lookahead: int = option(1, "The links that a step may follow before its test.", _NOT_NEGATIVE)
    bins: int = option(2, "The bins for each column of numbers.", _COUNT)


@dataclass(frozen=True, kw_only=True)
class LabelledExampleOptions(ExampleOptions):
    """What every ILP miner takes that tells classes apart."""

    decision: Label = option(None, "The column of the main table to predict.")
    negatives: "Iterable[Any] | None" = option(
        None, "With a target: the tuples that are false. By default, all that are not stated."
    )


@dataclass(frozen=True, kw_only=True)
class FoilSearchOptions(Options):
    """How FOIL searches, whatever its examples are."""

    price: float | None = _price()
    beam: int = option(5, "The clauses that FOIL keeps at each step.", _COUNT)
    max_steps: int = option(5, "The most tests in one of FOIL's clauses.", _COUNT)
    lookahead: int | None = option(
        None, "The links that FOIL may follow before a test: 2 in tables, else 1.", _NOT_NEGATIVE
    )


@dataclass(frozen=True, kw_only=True)
class FoilOptions(LabelledExampleOptions, FoilSearchOptions):
    """The options of `foil`."""


@dataclass(frozen=True)
class LinkOptions(FoilSearchOptions):
    """The options of `kb.mining.links`."""

    relation: str = required("The type of relation to define, such as causes.")
    _: KW_ONLY
    most: int = _most_proposals()


@dataclass(frozen=True, kw_only=True)
class FeatureOptions(LabelledExampleOptions):
    """The options of `ilp.features`."""

    frequency: float = option(0.05, "The least share of examples for a feature of LINUS.", _SHARE)
    bins: int = option(8, "The bins that LINUS makes of a column of numbers.", _COUNT)


@dataclass(frozen=True, kw_only=True)
class LinusOptions(FeatureOptions):
    """The options of `linus`."""

    learner: str = option("tree", 'What LINUS learns rules with: "tree" or "rough".')


@dataclass(frozen=True, kw_only=True)
class GolemOptions(LabelledExampleOptions):
    """The options of `rlgg`."""

    price: float | None = _price()
    depth: int = option(2, "The steps from an example within which rlgg uses facts.", _COUNT)
    pairs: int = option(8, "The pairs of examples that rlgg tries for a clause.", _COUNT)
    seed: int = _seed()


@dataclass(frozen=True)
class RuleModelOptions(LabelledExampleOptions):
    """The options of `rule_models`."""

    models: "str | Sequence[str]" = required(
        "Clauses whose predicates are variables. A # stands for any constant."
    )
    _: KW_ONLY
    price: float | None = _price()
