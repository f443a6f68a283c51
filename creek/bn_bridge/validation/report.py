"""The expert's net against the cases: each arc, and each causal fragment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import get_args

import numpy as np

from creek.bn_bridge.compare import equivalence_class
from creek.bn_bridge.network import Network
from creek.bn_bridge.parameters import fit
from creek.bn_bridge.structure import search
from creek.bn_bridge.validation import LEVEL
from creek.bn_bridge.validation.claims import Study
from creek.bn_bridge.validation.competition import among_failures
from creek.bn_bridge.validation.fragments import fragments
from creek.bn_bridge.validation.kl_divergence import FragmentCheck, check_fragment
from creek.bn_bridge.validation.missing_arcs import Ends, missing_arcs, missing_relations
from creek.bn_bridge.validation.remedies import mended, with_mend
from creek.bn_bridge.validation.verdicts import ArcCheck, Direction, Verdict, is_whole, judge
from creek.core import progress
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.semnet.model import Relation
from creek.semnet.proposals import Proposal
from creek.warehouse.coded import CodedTable

CAVEATS = (
    "Records of failures are selected on failure. A strength here is a share among failures, and "
    "a true cause can seem to have no effect where another kind of failure crowds it out.",
    "Even a direction that the cases compel is causal only if nothing unrecorded drives both ends.",
)


@dataclass(frozen=True)
class Validation(Result):
    """The verdicts on a net's arcs and fragments, the worst first."""

    rows = "arcs"
    derived = ("tally",)
    cases: int
    level: float
    arcs: tuple[ArcCheck, ...]
    fragments: tuple[FragmentCheck, ...]
    caveats: tuple[str, ...] = CAVEATS

    @property
    def tally(self) -> dict[str, int]:
        """How many arcs have each verdict."""
        counts = Counter(arc.verdict for arc in self.arcs)
        return {verdict: counts[verdict] for verdict in get_args(Verdict)}

    @property
    def proposals(self) -> list[Proposal]:
        """The changes that would mend the net."""
        return [arc.proposal for arc in self.arcs if arc.proposal]

    def with_verdict(self, verdict: Verdict) -> list[ArcCheck]:
        """Return the arcs that have this verdict."""
        return [arc for arc in self.arcs if arc.verdict == verdict]

    def about(self, name: str) -> list[ArcCheck]:
        """Return the arcs that start at a concept, end at it or pass through it."""
        return [arc for arc in self.arcs if name in (arc.source, arc.target, *arc.through)]

    def verdict_on(self, relation: Relation) -> Verdict | None:
        """Return the verdict on a relation itself, or else the worst on a chain that it is in.

        A relation that was not checked, or has been changed since, has none.
        """
        return self._verdicts.get(relation)

    @cached_property
    def _verdicts(self) -> dict[Relation, Verdict]:
        telling = sorted(self.arcs, key=lambda a: (a.verdict == "not decidable", bool(a.through)))
        return {relation: arc.verdict for arc in reversed(telling) for relation in arc._relations}

    def __str__(self) -> str:
        tally = ", ".join(f"{number} {verdict}" for verdict, number in self.tally.items())
        faults = [arc for arc in self.arcs if arc.verdict not in ("supported", "not decidable")]
        lines = [f"Against {self.cases:,} cases: {tally}.", *faults, *self.fragments, *self.caveats]
        return "\n".join(map(str, lines))


def validate_study(
    study: Study,
    *,
    level: float = LEVEL,
    seed: int = 0,
    decision: int | None = None,
    learned: Network | None = None,
    with_fragments: bool = True,
) -> Validation:
    """Judge each of a net's claims, seek what it lacks, and test its fragments.

    `level` bounds the share of false verdicts of each kind, and each fragment's false alarms.

    With a `decision`, the variable of the diagnosis, the cases are taken to be failures alone.
    What is missing about it is looked for more widely, and comes first.
    Directions come from the network `learned`; by default, one is learned from the cases alone.
    """
    if not 0 < level < 1:
        raise CreekError(f"the level is {level}. Give one between 0 and 1, such as {LEVEL}.")
    if not len(study.table) or not study.table.variables:
        raise CreekError("there are no cases to check the net against. Add some first.")
    learned = learned or fit(study.table, search(study.table, seed=seed, restarts=1))
    checks, missing = judge(study, level), dict[Ends, ArcCheck]()
    if 2 * sum(is_whole(study, claim) for claim in study.claims) > len(study.claims):
        checks, missing = _with_missing_arcs(study, checks, level, seed)
    else:
        missing = missing_relations(study, learned.parents, level, decision)
    ends = [*((claim.source, claim.target) for claim in study.claims), *missing]
    if decision is not None:
        checks = among_failures(study, checks, level, decision)
    checks = mended(study, checks, level, only_failures=decision is not None)
    checks += [_proposed(study, *item) for item in missing.items()]
    causal = any(check.relation != "indicates" for check in checks)
    directions, ranked = _directions(learned, study.table, seed) if causal else {}, []
    for (source, target), check in zip(ends, checks, strict=True):
        arc = study.recorded[source].variable, study.recorded[target].variable
        direction = "open" if check.relation == "indicates" else directions.get(arc, "open")
        aside = check.verdict == "missing" and decision not in arc
        ranked.append((aside, replace(check, direction=direction)))
    ranked += [(True, check) for check in _unreached(study)]
    ranked.sort(
        key=lambda item: (get_args(Verdict).index(item[1].verdict), item[0], -item[1].weight)
    )
    pieces = progress.track("checking fragments", list(fragments(study)) if with_fragments else [])
    tested = sorted((check_fragment(study, piece, level, seed) for piece in pieces), key=_badness)
    return Validation(len(study.table), level, tuple(arc for _, arc in ranked), _merged(tested))


def _with_missing_arcs(
    study: Study, checks: list[ArcCheck], level: float, seed: int
) -> tuple[list[ArcCheck], dict[Ends, ArcCheck]]:
    """Seek missing arcs and judge again beside them, since a false arc can stand in for one."""
    for _ in range(2):
        ranked = sorted(zip(study.claims, checks, strict=True), key=lambda pair: -pair[1].weight)
        kept = [c for c, check in ranked if check.verdict == "supported" and is_whole(study, c)]
        missing = missing_arcs(study, kept, level, seed)
        found = [(study.recorded[a].variable, study.recorded[b].variable) for a, b in missing]
        checks = judge(study, level, found)
    return checks, missing


def _proposed(study: Study, ends: Ends, check: ArcCheck) -> ArcCheck:
    relation = Relation(
        subject=ends[0], type=check.relation, object=ends[1], strength=1, source="network"
    )
    return with_mend(study.net, check, relation, check.fitted)


def _directions(learned: Network, table: CodedTable, seed: int) -> dict[tuple[int, int], Direction]:
    """Return the directions that `learned` compels, and each half of the cases compels too."""
    shuffled = np.random.default_rng(seed).permutation(np.lexsort(table.codes))
    halves = [table.take(rows) for rows in np.array_split(shuffled, 2) if len(rows)]
    networks = [learned, *(fit(half, search(half, seed=seed, restarts=1)) for half in halves)]
    directions: dict[tuple[int, int], Direction] = {}
    for link in set.intersection(*({*equivalence_class(n).links} for n in networks)):
        if link.compelled:
            parent, child = learned.index(link.parent), learned.index(link.child)
            directions[parent, child], directions[child, parent] = "compelled", "reversed"
    return directions


def _unreached(study: Study) -> Iterator[ArcCheck]:
    """Yield the causal and evidential relations that no claim rests on."""
    net, used = study.net, {r.key for claim in study.claims for r in claim.relations}
    for key, relation in sorted(net.relations.items()):
        if key not in used and net.types[relation.type].family in ("causal", "evidential"):
            subject, type_, object_ = key
            unseen = [net.name(end) for end in (subject, object_) if end not in study.recorded]
            reason = "they are values of one attribute"
            if unseen:
                reason = f"the cases do not record {' or '.join(unseen)}"
            words = net.name(subject), type_, net.name(object_)
            yield ArcCheck(
                "not decidable", *words, reason, stated=relation.strength, _relations=(relation,)
            )


def _merged(checks: list[FragmentCheck]) -> tuple[FragmentCheck, ...]:
    """Merge the checks of recorded causes that come to the very same test."""
    merged: dict[object, FragmentCheck] = {}
    for check in checks:
        figures = [round(test.kl or 0, 5) for test in (check.structure, check.strengths)]
        key = check.centre if check.hidden else (check.effects, check.cases, *figures)
        earlier = merged[key].centre if key in merged else ()
        merged[key] = replace(check, centre=earlier + check.centre)
    return tuple(merged.values())


def _badness(check: FragmentCheck) -> list[float]:
    tests = check.structure, check.strengths
    ratios = [test.kl / test.alpha if test.kl and test.alpha else 0 for test in tests]
    return [-max(ratios[0], 1), -ratios[1], -ratios[0]]
