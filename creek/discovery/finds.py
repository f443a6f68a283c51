"""What the miners find in a knowledge base, in one form: to browse, and to propose."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from creek.cases.retrieve.retriever import Retriever
from creek.core import names, progress
from creek.core.results import Result
from creek.core.safe_files import write_text
from creek.core.wording import counted
from creek.discovery.mining import LEAST_SUPPORT, Mining
from creek.discovery.networks import Networks
from creek.mining.guha.rules import Associations
from creek.mining.kex_rules import WeightedRule
from creek.mining.parameters import Options
from creek.mining.registry import MINERS
from creek.mining.rules import Rule, RuleSet
from creek.mining.tables import Minable
from creek.semnet.model import RuleMiner
from creek.semnet.proposals import Proposal
from creek.warehouse.writer import write_table

if TYPE_CHECKING:
    import pandas as pd

MOST_ASSOCIATIONS = 5_000
"""More rules than anyone browses. The best are kept."""
MOST_CASES = 100
"""The cases that are cited for a find, and again against it."""


@dataclass(frozen=True)
class MinerRun:
    """One of `FINDERS` by name, with its options."""

    miner: str
    options: Options
    named: bool = False
    """Whether to use only the values that are concepts, so that each rule can join the net."""

    @property
    def decision(self) -> str | None:
        """The attribute that its rules conclude, if one was chosen."""
        given = self.options.keywords()
        chosen: str | None = given.get("decision") or given.get("succedent")
        return chosen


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

    miner: str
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
        if self.miner == "kex":
            return ".csv", ".json", ".txt"  # Prolog would lose the weights.
        return ".csv", ".json", ".txt", ".pl"

    def select(self, words: str = "", by: str = "", *, rising: bool = False) -> list[int]:
        """Return the positions of the finds that hold all these words, sorted `by` a figure."""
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
        """Return a row for each find, with its figures."""
        import pandas as pd

        rows = [{"text": find.text, "detail": find.detail, **find.figures} for find in self.finds]
        return pd.DataFrame(rows, columns=["text", "detail", *self.figures])


def mine(retriever: Retriever, run: MinerRun) -> Finds:
    """Run one miner on a knowledge base's cases.

    >>> import creek
    >>> rows = [{"mode": "AIR", "harm": "grave"}] * 6 + [{"mode": "VIB", "harm": "slight"}] * 6
    >>> kb = creek.build(rows, diagnosis="harm")
    >>> best = mine(kb.retriever, MinerRun("tree", FINDERS["tree"].options())).finds[0]
    >>> best.text, best.detail, len(best.cases)
    ('mode = AIR', 'harm = grave', 6)
    """
    return FINDERS[run.miner].find(retriever, run)


def _rules(retriever: Retriever, run: MinerRun) -> Finds:
    cases, keywords = Mining(retriever.snapshot), run.options.keywords()
    table, decision = cases.table(run.decision, named=run.named and FINDERS[run.miner].can_be_named)
    if run.miner == "associations":
        keywords |= {"succedent": [decision], "top": keywords["top"] or MOST_ASSOCIATIONS}
    else:
        keywords["decision"] = decision
    mine_rules = MINERS[run.miner].load()
    rules: RuleSet
    if run.named and run.miner == "rules":
        rules = mine_rules(table, **keywords | {"plain": True})
        rules = rules.pruned(support=keywords["support"] or LEAST_SUPPORT)
    else:
        rules = mine_rules(table, **keywords)
    shown: Sequence[Rule]
    # KEX starts with an empty rule for each decision, which is of least interest.
    shown, notes = sorted(rules, key=lambda rule: not rule.antecedent), rules.notes
    if isinstance(rules, Associations) and len(shown := [*rules.folded()]) < len(rules):
        redundant = counted(len(rules) - len(shown), "longer rule")
        notes += (f"Only in the download, since a shorter rule does as well: {redundant}.",)
    miner = cast(RuleMiner, run.miner)
    return Finds(miner, tuple(_described(cases, miner, rules, shown, table)), notes, rules)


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


def _reducts(retriever: Retriever, run: MinerRun) -> Finds:
    reducts = Mining(retriever.snapshot).reducts(**run.options.keywords())
    finds = []
    for reduct in reducts:
        stability = {} if reduct.stability is None else {"stability": reduct.stability}
        figures = {"attributes": len(reduct.attributes), **stability}
        finds.append(Find(", ".join(reduct.attributes), "", figures))
    core = [f"Every reduct has {', '.join(reducts.core)}."] if reducts.core else []
    return Finds(run.miner, tuple(finds), (*core, *reducts.notes))


def _classes(retriever: Retriever, run: MinerRun) -> Finds:
    from creek.discovery.classes import class_proposals

    cases = Mining(retriever.snapshot)
    found, ids = cases.clusters(**run.options.keywords()), cases.snapshot.cases.id_array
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
    return Finds(run.miner, (*finds, *merges), found.notes)


def _network(retriever: Retriever, run: MinerRun) -> Finds:
    return Finds(run.miner, tuple(map(_suggested, Networks(retriever).suggestions())))


def _suggested(proposal: Proposal) -> Find:
    return Find(proposal.summary, proposal.evidence, cases=proposal.cases, proposal=proposal)


class Finder(NamedTuple):
    """A miner whose results can be browsed as `Finds`, and so is offered by the workbench."""

    title: str
    summary: str
    options: type[Options]
    find: Callable[[Retriever, MinerRun], Finds]
    can_be_named: bool = False
    """Whether it honours `MinerRun.named`."""


def _finder(
    name: str, find: Callable[[Retriever, MinerRun], Finds], *, can_be_named: bool = False
) -> tuple[str, Finder]:
    miner = MINERS[name]
    return name, Finder(miner.title, miner.summary, miner.options, find, can_be_named)


_NETWORK = "Relations, strengths and classes that the network has and the net lacks."

FINDERS = dict(
    [
        _finder("rules", _rules, can_be_named=True),
        _finder("associations", _rules, can_be_named=True),
        _finder("kex", _rules, can_be_named=True),
        _finder("tree", _rules),
        _finder("reducts", _reducts),
        _finder("classes", _classes),
        ("network", Finder("Network suggestions", _NETWORK, Options, _network)),
    ]
)
