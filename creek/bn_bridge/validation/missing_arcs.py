"""Dependences in the cases that the net has no relation for."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterator

import networkx as nx
import numpy as np

from creek.bn_bridge.graph import Parents
from creek.bn_bridge.grounding import state_concepts
from creek.bn_bridge.prior import Prior
from creek.bn_bridge.structure import search
from creek.bn_bridge.suggest import RELATIONS_PER_ARC, causal_power, chances, telling_pairs
from creek.bn_bridge.validation.claims import Claim, Study
from creek.bn_bridge.validation.significance import excess, independence, p_likelier
from creek.bn_bridge.validation.verdicts import ArcCheck, Counts
from creek.core import progress
from creek.core.errors import LimitError
from creek.core.statistics import discoveries, mutual_information
from creek.semnet.paths import MIN_STRENGTH, activate
from creek.warehouse.counts import count

WORTH_STATING = 0.25
"""The least strength of a missing relation between values."""

Ends = tuple[str, str]
"""The ids of a relation's subject and object."""


def missing_arcs(
    study: Study, kept: Collection[Claim], level: float, seed: int
) -> dict[Ends, ArcCheck]:
    """Return the arcs between whole variables that a search adds to the claims `kept`."""
    table, recorded = study.table, study.recorded
    names = [variable.name for variable in table.variables]
    graph = nx.empty_graph(len(names), nx.DiGraph)
    for claim in kept:
        parent, child = recorded[claim.source].variable, recorded[claim.target].variable
        parent, child = (parent, child) if claim.causal else (child, parent)
        if not nx.has_path(graph, child, parent):
            graph.add_edge(parent, child)
    arcs = [(names[parent], names[child]) for parent, child in graph.edges]
    try:
        parents = search(table, prior=Prior(required=arcs), seed=seed)
    except LimitError:
        parents = search(table, prior=Prior(dict.fromkeys(arcs, 1.0)), seed=seed)
    joined = [{claim.source, claim.target} for claim in study.claims]
    joined += [{*study.chains(concept)} for concept in study.hidden]
    explained = [{recorded[concept].variable for concept in group} for group in joined]
    concepts = {place.variable: concept for concept, place in recorded.items() if place.whole}
    checks = {}
    for child, its_parents in enumerate(parents):
        for parent in its_parents:
            if any({parent, child} <= group for group in explained):
                continue
            if parent not in concepts or child not in concepts:
                continue
            given = [table.codes[other] for other in its_parents if other != parent]
            test = independence(table.codes[parent], table.codes[child], given)
            ends = concepts[parent], concepts[child]
            checks[ends] = ArcCheck(
                "missing",
                study.net.name(ends[0]),
                "causes",
                study.net.name(ends[1]),
                f"{test.nats / math.log(2):.3f} bits in common in {test.cases:,} cases, "
                "beyond what the net accounts for",
                # As a correlation (Linfoot 1957), since whole variables have no noisy-OR strength.
                fitted=round(math.sqrt(-math.expm1(-2 * test.nats)), 3),
                p_value=test.p_value,
                weight=round(test.nats * test.cases, 2),
            )
    return _discovered(checks, level, len(names) * (len(names) - 1))


def missing_relations(
    study: Study, learned: Parents, level: float, decision: int | None = None
) -> dict[Ends, ArcCheck]:
    """Return missing relations between values: along `learned` arcs, and to the `decision`.

    Each only `indicates`: in records of failures, things go together without causing each other.
    """
    pairs = {(child, parent) for child, parents in enumerate(learned) for parent in parents}
    if decision is not None:
        pairs = {pair for pair in pairs if decision not in pair}
        pairs |= {(other, decision) for other in range(len(learned)) if other != decision}
    checks: dict[Ends, ArcCheck] = {}
    concepts = state_concepts(study.grounding, study.table.variables)
    for first, second in progress.track("looking for missing relations", sorted(pairs)):
        checks.update(_unexplained(study, concepts, first, second))
    return _distinct(study, _discovered(checks, level, int(study.table.sizes.sum()) ** 2), level)


def _distinct(study: Study, checks: dict[Ends, ArcCheck], level: float) -> dict[Ends, ArcCheck]:
    """Keep the missing relations that no claim, and no stronger one of them, explains away."""
    recorded, neighbours, kept = study.recorded, defaultdict(set), {}
    for first, second, *_ in study.claims:
        neighbours[first].add(second)
        neighbours[second].add(first)
    ranked = sorted(checks.items(), key=lambda item: -item[1].weight)
    for (first, second), check in progress.track("weighing missing relations", ranked):
        cause, effect = recorded[first], recorded[second]
        rivals = (recorded[rival] for rival in neighbours[second])
        tests = (
            excess(cause.codes, effect.codes, rival.codes + 1)
            for rival in rivals
            if rival.variable != cause.variable
        )
        if all(test.p_above(MIN_STRENGTH) < level / len(checks) for test in tests):
            kept[first, second] = check
            neighbours[first].add(second)
            neighbours[second].add(first)
    return kept


def _unexplained(
    study: Study, concepts: list[list[str]], first: int, second: int
) -> Iterator[tuple[Ends, ArcCheck]]:
    net, subjects, objects = study.net, concepts[first], concepts[second]
    variables = study.table.variables[first], study.table.variables[second]
    # Where either does not apply, the two only tell of the form that they were written on.
    row_states, column_states = (
        v.not_applicable if v.not_applicable >= 0 else None for v in variables
    )
    pairs = count(study.table, (first, second))[:row_states, :column_states]
    strengths = causal_power(*chances(pairs))
    named = np.outer([*map(bool, subjects)], [*map(bool, objects)])[: len(pairs), : pairs.shape[1]]
    cases, rows, columns = int(pairs.sum()), pairs.sum(axis=1), pairs.sum(axis=0)
    for a, b in telling_pairs(pairs, named & (strengths >= WORTH_STATING))[:RELATIONS_PER_ARC]:
        if objects[b] in activate(net, subjects[a]) or _is_claimed(study, subjects[a], objects[b]):
            continue
        both, held, effects = int(pairs[a, b]), int(rows[a]), int(columns[b])
        cells = np.array([[both, held - both], [effects - both, cases - held - effects + both]])
        yield (
            (subjects[a], objects[b]),
            ArcCheck(
                "missing",
                net.name(subjects[a]),
                "indicates",
                net.name(objects[b]),
                "no path in the net joins them",
                fitted=round(float(strengths[a, b]), 3),
                counts=Counts(both, held, effects - both, cases - held),
                p_value=float(p_likelier(both, held, effects, cases)),
                weight=round(cases * math.log(2) * mutual_information(cells / cases), 2),
            ),
        )


def _is_claimed(study: Study, first: str, second: str) -> bool:
    """Return whether a claim joins two concepts, even if it is too weak to be a path."""
    return any({claim.source, claim.target} == {first, second} for claim in study.claims)


def _discovered(checks: dict[Ends, ArcCheck], level: float, tried: int) -> dict[Ends, ArcCheck]:
    passed = discoveries([check.p_value or 0.0 for check in checks.values()], level, tried)
    return {ends: check for (ends, check), real in zip(checks.items(), passed, strict=True) if real}
