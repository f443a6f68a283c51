"""Every miner behind one call, with what it finds in one form: to browse, and to propose."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np
from pydantic import ConfigDict, Field

from creek import mining
from creek.cases.retrieve.retriever import Retriever
from creek.core import names, progress
from creek.core.results import Result
from creek.core.safe_files import write_text
from creek.core.wording import counted
from creek.discovery.mining import LEAST_SUPPORT, Mining
from creek.discovery.networks import Networks
from creek.mining.guha.rules import Associations
from creek.mining.kex_rules import WeightedRule
from creek.mining.rules import Rule, RuleSet
from creek.mining.tables import Minable
from creek.semnet.model import Frozen, RuleMiner
from creek.semnet.proposals import Proposal
from creek.warehouse.coded import DEFAULT_BINS
from creek.warehouse.writer import write_table

if TYPE_CHECKING:
    import pandas as pd

Miner = Literal["rules", "associations", "kex", "tree", "reducts", "classes", "network"]

MOST_ASSOCIATIONS, MOST_CASES = 5_000, 100


class MinerOptions(Frozen):
    """A miner with its few plain options. It passes over those that are not its own."""

    model_config = ConfigDict(defer_build=False, use_attribute_docstrings=True)

    miner: Miner
    decision: Annotated[str, Field(max_length=1_000)] | None = None
    """What rules conclude, and reducts tell apart. By default, the diagnosis."""
    named: bool = False
    """For rules, associations and KEX: use only the values that are concepts."""
    accuracy: Annotated[float, Field(gt=0, le=1)] | None = None
    support: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    """The least of each, for rules and associations."""
    max_length: Annotated[int, Field(ge=1, le=5)] = 3
    """Conditions in a rule, for associations and KEX."""
    method: Literal["johnson", "genetic", "dynamic", "exhaustive"] = "genetic"
    """For reducts."""
    max_classes: Annotated[int, Field(ge=1, le=200)] = 50


@dataclass(frozen=True)
class Find(Result):
    """A rule, a reduct, a class or a suggestion."""

    text: str
    detail: str
    """What a rule concludes; else the evidence."""
    figures: dict[str, float] = field(default_factory=dict)
    cases: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()
    """Ids of the first `MOST_CASES` that bear it out, and of the first that go against it."""
    proposal: Proposal | None = None
    conditions: tuple[str, ...] = ()
    """The parts of a rule's `text`."""


@dataclass(frozen=True)
class Finds(Result):
    """What one miner found, the best first."""

    miner: Miner
    finds: tuple[Find, ...]
    notes: tuple[str, ...] = ()
    _rules: RuleSet | None = field(default=None, repr=False)

    @property
    def figures(self) -> list[str]:
        """The names of the figures that the finds have."""
        return [*dict.fromkeys(name for find in self.finds for name in find.figures)]

    @property
    def suffixes(self) -> tuple[str, ...]:
        """The formats that `save` writes."""
        if self._rules is None:
            return ".csv", ".json"
        return ".csv", ".json", ".txt", *[".pl"] * (self.miner != "kex")

    def select(self, words: str = "", by: str = "", *, rising: bool = False) -> list[int]:
        """The positions of the finds that hold all these words, perhaps in a figure's order."""
        wanted = [*map(names.fold, words.split())]
        texts = (names.fold(f"{find.text} {find.detail}") for find in self.finds)
        found = [at for at, text in enumerate(texts) if all(word in text for word in wanted)]
        return sorted(found, key=lambda at: self.finds[at].figures.get(by, 0), reverse=not rising)

    def save(self, path: Path) -> None:
        """Write a new file, in the format of its suffix. Rules go as `RuleSet.save` has them."""
        if self._rules is not None:
            return self._rules.save(path)
        if names.find("format", path.suffix, self.suffixes) == ".csv":
            return write_table(self.to_frame(), path)
        return write_text(path, self.to_json(), overwrite=False)

    def to_frame(self) -> pd.DataFrame:
        """A row for each find, with its figures."""
        import pandas as pd

        rows = [{"text": find.text, "detail": find.detail, **find.figures} for find in self.finds]
        return pd.DataFrame(rows, columns=["text", "detail", *self.figures])


def mine(retriever: Retriever, options: MinerOptions) -> Finds:
    """Run one miner on a knowledge base's cases.

    >>> import creek
    >>> rows = [{"mode": "AIR", "harm": "grave"}] * 6 + [{"mode": "VIB", "harm": "slight"}] * 6
    >>> kb = creek.build(rows, diagnosis="harm")
    >>> best = mine(kb.retriever, MinerOptions(miner="tree")).finds[0]
    >>> best.text, best.detail, len(best.cases)
    ('mode = AIR', 'harm = grave', 6)
    """
    cases = Mining(retriever.snapshot)
    match options.miner:
        case "reducts":
            return _reducts(cases, options)
        case "classes":
            return _classes(cases, options)
        case "network":
            return Finds(options.miner, tuple(map(_suggested, Networks(retriever).suggestions())))
        case miner:
            return _rules(cases, miner, options)


def _rules(cases: Mining, miner: RuleMiner, options: MinerOptions) -> Finds:
    named = options.named and options.miner != "tree"
    table, decision = cases.table(options.decision, named=named)
    rules: RuleSet
    shown: Sequence[Rule]
    match options.miner:
        case "associations":
            limits: dict[str, Any] = {"confidence": options.accuracy, "base": options.support}
            rules = mining.associations(
                table, [decision], max_length=options.max_length, top=MOST_ASSOCIATIONS, **limits
            )
        case "kex":
            rules = mining.kex(table, decision, max_length=options.max_length)
        case "tree":
            rules = mining.tree_rules(table, decision)
        case _:
            limits = {"accuracy": options.accuracy, "support": options.support}
            rules = mining.rough_rules(table, decision, plain=named, **limits)
            rules = rules.pruned(support=options.support or LEAST_SUPPORT) if named else rules
    # KEX starts with an empty rule for each decision, which is of least interest.
    shown, notes = sorted(rules, key=lambda rule: not rule.antecedent), rules.notes
    if isinstance(rules, Associations) and len(shown := [*rules.folded()]) < len(rules):
        redundant = counted(len(rules) - len(shown), "longer rule")
        notes += (f"Only in the download, since a shorter rule does as well: {redundant}.",)
    return Finds(options.miner, tuple(_described(cases, miner, rules, shown, table)), notes, rules)


def _described(
    cases: Mining, miner: RuleMiner, rules: RuleSet, shown: Sequence[Rule], table: Minable
) -> Iterator[Find]:
    ids, behind = cases.snapshot.cases.id_array, rules.rows_behind(table)
    for rule in progress.track("finding each rule's cases", shown):
        figures = {"cases": rule.a, "exceptions": rule.b}
        shares = {"accuracy": rule.accuracy, "coverage": rule.coverage}
        shares |= {"weight": rule.weight} if isinstance(rule, WeightedRule) else {}
        right, wrong = (tuple(ids[rows[:MOST_CASES]]) for rows in behind(rule))
        sides, parts = (rule.condition, str(rule.succedent)), rule.antecedent or [rule.condition]
        yield Find(
            *sides, figures | shares, right, wrong, cases.proposal(rule, miner), (*map(str, parts),)
        )


def _reducts(cases: Mining, options: MinerOptions) -> Finds:
    reducts = cases.reducts(options.decision, method=options.method, bins=DEFAULT_BINS)
    finds = []
    for reduct in reducts:
        stability = {} if reduct.stability is None else {"stability": reduct.stability}
        figures = {"attributes": len(reduct.attributes), **stability}
        finds.append(Find(", ".join(reduct.attributes), "", figures))
    core = [f"Every reduct has {', '.join(reducts.core)}."] * bool(reducts.core)
    return Finds(options.miner, tuple(finds), (*core, *reducts.notes))


def _classes(cases: Mining, options: MinerOptions) -> Finds:
    from creek.discovery.classes import class_proposals

    found, ids = cases.clusters(max_classes=options.max_classes), cases.snapshot.cases.id_array
    proposals = class_proposals(cases.snapshot, found)
    by_typical = {proposal.cases[0]: proposal for proposal in proposals if not proposal.merge}
    finds = []
    for class_ in found.classes:
        typical, members = ids[class_.typical], ids[np.equal(found.labels, class_.label)]
        finds.append(
            Find(
                class_.description or "all cases alike",
                f"A typical case is {typical}.",
                {"cases": class_.size},
                tuple(members[:MOST_CASES]),
                proposal=by_typical.get(typical),
            )
        )
    merges = (_suggested(proposal) for proposal in proposals if proposal.merge)
    return Finds(options.miner, (*finds, *merges), found.notes)


def _suggested(proposal: Proposal) -> Find:
    return Find(proposal.summary, proposal.evidence, cases=proposal.cases, proposal=proposal)
