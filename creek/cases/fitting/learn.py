"""Learning what is stored: bins, the networks' structures and the pool's weights."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from creek.bn_bridge.active_trails import mutual_information
from creek.bn_bridge.grounding import expert_arcs
from creek.bn_bridge.prior import Prior
from creek.bn_bridge.structure import search
from creek.bn_bridge.tree_augmented import tree_augmented
from creek.cases.fitting.holdout import teaching_rows
from creek.cases.fitting.pool_weights import fit_pool, rehearsals_of
from creek.cases.fitting.staleness import is_stale, learned_attributes, profile_of
from creek.cases.model.attributes import Attribute
from creek.cases.model.settings import LEARNING_VERSION, Learned, Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.conflict import alarm_level
from creek.cases.networks.models import SAMPLE, Models
from creek.core import progress
from creek.warehouse.bins import gap_aware
from creek.warehouse.column import ORDERED
from creek.warehouse.counts import count

_MEMBERS = 48
"""Of a set, the commonest members get a variable each."""

_TREE_CELLS = 20_000
"""Keeps inference, which every query waits for, to a fraction of a millisecond."""

_SEARCHED = 250
"""The most variables that get arcs, as a search compares all pairs. The others still match."""

_SETTLED = 1_000
"""With this many cases, the domain network and the synonyms owe too little to any one fold."""

Arcs = tuple[tuple[str, str, float], ...]


def learn(snapshot: Snapshot) -> Learned:
    """All that a snapshot's cases teach."""
    return learner(snapshot)(snapshot.settings)


def learner(snapshot: Snapshot) -> Callable[[Settings], Learned]:
    """`learn` under any settings that use as much of the net. Only the pool is fitted anew."""
    progress.report("learning networks")
    rows = teaching_rows(snapshot)
    sample = snapshot.take(rows[:SAMPLE])
    learned = _structures(sample)
    settled = learned if len(rows) >= _SETTLED else None
    rehearsals = rehearsals_of(sample, lambda fold: _structures(fold, settled))
    alarm = alarm_level(Models(replace(sample, learned=learned)))
    profile = profile_of(snapshot, rows[:SAMPLE])
    learned = learned.model_copy(update={"cases": len(rows), "profile": profile, "alarm": alarm})

    def under(settings: Settings) -> Learned:
        pool = fit_pool(rehearsals, settings, len(sample.cases))
        return learned.model_copy(update={"pool": pool})

    return under


def keep_current(snapshot: Snapshot, before: Snapshot) -> Learned:
    """What a changed snapshot should go by: what it has learned, or more if that is outdated."""
    learned, net, settings = snapshot.learned, snapshot.net, snapshot.settings
    members = (concept for concepts in learned.members.values() for concept in concepts)
    if (
        learned.is_outdated
        or learned.attributes != _signature(snapshot)
        or any(concept not in snapshot.schema.bindings for concept in members)
        or (settings.level, settings.without) != (before.settings.level, before.settings.without)
        or is_stale(snapshot, before)
    ):
        return learn(snapshot)
    same_net = net.relations is before.net.relations and net.types is before.net.types
    if (same_net and snapshot.schema is before.schema) or not (
        net.relations or learned.expert_arcs
    ):
        return learned
    if (arcs := _expert_arcs(Models(snapshot))) == learned.expert_arcs:
        return learned
    parents = _domain_parents(Models(snapshot.take(teaching_rows(snapshot)[:SAMPLE])), arcs)
    return learned.model_copy(update={"domain_parents": parents, "expert_arcs": arcs})


def _signature(snapshot: Snapshot) -> tuple[str, ...]:
    used = learned_attributes(snapshot)
    lines = (f"{a.role} {a.kind} {a.id} {sorted(map(a.bounds, a.intervals))}" for a in used)
    return tuple(sorted(lines))


def _structures(snapshot: Snapshot, settled: Learned | None = None) -> Learned:
    """Bins and structures, from cases that all teach. The costliest may be `settled`."""
    bins = int(np.clip(math.log2(len(snapshot.cases) + 1) / 2, 3, 8))
    matched = snapshot.schema.matched
    learned = Learned(
        version=LEARNING_VERSION,
        attributes=_signature(snapshot),
        cuts={a.id: gap_aware(snapshot.column(a), bins) for a in matched if a.kind in ORDERED},
        members={a.id: _commonest_members(snapshot, a) for a in matched if a.kind == "set"},
    )
    models = Models(replace(snapshot, learned=learned))
    arcs = _expert_arcs(models)
    structures = {
        "expert_arcs": arcs,
        "domain_parents": settled.domain_parents if settled else _domain_parents(models, arcs),
        "diagnostic_parents": _diagnostic_parents(models),
        "synonyms": settled.synonyms if settled else models.likenesses,
    }
    return learned.model_copy(update=structures)


def _commonest_members(snapshot: Snapshot, attribute: Attribute) -> tuple[str, ...]:
    column = snapshot.column(attribute)
    members = column.members
    counts = np.bincount(members.indices, np.repeat(column.frequencies, np.diff(members.starts)))
    commonest = np.argsort(-counts, kind="stable")[:_MEMBERS]
    return tuple(sorted(attribute.values[members.symbols[i]] for i in commonest))


def _searched(models: Models) -> list[int]:
    """The variables among which arcs are sought: in a wide table, the most telling ones."""
    table, root = models.table, models.root
    if len(table.variables) <= _SEARCHED:
        return list(range(len(table.variables)))

    def worth(variable: int) -> float:
        counts = count(table, [variable, variable if root is None else root])
        return mutual_information(counts / max(counts.sum(), 1)) * counts.sum()

    return sorted(heapq.nlargest(_SEARCHED, reversed(range(len(table.variables))), key=worth))


def _diagnostic_parents(models: Models) -> dict[str, tuple[str, ...]]:
    """The tree-augmented structure, in which the largest tables give up their second parent."""
    if models.root is None:
        return {}
    chosen = _searched(models)
    table = models.table.select(chosen)
    parents = list(tree_augmented(table, chosen.index(models.root)))
    cells = np.array([table.sizes[[*some, child]].prod() for child, some in enumerate(parents)])
    order = np.argsort(cells, kind="stable")
    for child in order[np.cumsum(cells[order]) > 3 * _TREE_CELLS]:
        parents[child] = parents[child][:1]
    return _by_key(models, chosen, parents)


def _domain_parents(models: Models, arcs: Arcs) -> dict[str, tuple[str, ...]]:
    if not (chosen := _searched(models)):
        return {}
    name = {models.key(v): models.table.variables[v].name for v in chosen}
    prior = Prior({(name[a], name[b]): belief for a, b, belief in arcs if a in name and b in name})
    table = models.table.select(chosen)
    parents = search(table, score="sparse", prior=prior, restarts=0, max_cells=_TREE_CELLS)
    return _by_key(models, chosen, parents)


def _expert_arcs(models: Models) -> Arcs:
    if not models.snapshot.settings.uses("net"):
        return ()
    key = {variable.name: models.key(v) for v, variable in enumerate(models.table.variables)}
    arcs = expert_arcs(models.snapshot.net, models.grounding)
    return tuple(sorted((key[a], key[b], strength) for (a, b), strength in arcs.items()))


def _by_key(
    models: Models, chosen: list[int], parents: Sequence[Sequence[int]]
) -> dict[str, tuple[str, ...]]:
    keys = [models.key(variable) for variable in chosen]
    return {keys[v]: tuple(keys[p] for p in some) for v, some in enumerate(parents) if some}
