"""Learning what is stored: bins, the networks' structures and the pool's weights."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from creek.bn_bridge.grounding import expert_arcs
from creek.bn_bridge.prior import Prior
from creek.bn_bridge.structure import search
from creek.bn_bridge.tree_augmented import tree_augmented
from creek.cases.fitting.holdout import teaching_rows
from creek.cases.fitting.pool_weights import fit_pool, validation_folds
from creek.cases.fitting.staleness import is_stale, learned_attributes, profile_of
from creek.cases.model.attributes import Attribute
from creek.cases.model.settings import LEARNING_VERSION, Learned, Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.conflict import alarm_level
from creek.cases.networks.models import SAMPLE, Models
from creek.core import progress
from creek.core.statistics import mutual_information
from creek.warehouse.bins import gap_aware
from creek.warehouse.counts import count

_MEMBERS = 48
"""Of a set, the commonest members get a variable each."""

_TREE_CELLS = 20_000
"""Keeps inference, which every query waits for, to a fraction of a millisecond."""

_DIAGNOSTIC_CELLS = 3 * _TREE_CELLS
"""The cells of all the diagnostic network's tables, which are split by the diagnosis too."""

_SEARCHED = 250
"""The most variables that get arcs, as a search compares all pairs. The others still match."""

_SETTLED = 1_000
"""With this many cases, the domain network and the synonyms owe too little to any one fold."""

_FEWEST_BINS = 3
"""However few the cases, a number can be low, usual or high."""

_MOST_BINS = 8
"""More bins would spread the cases too thinly over a table with two parents."""

Arcs = tuple[tuple[str, str, float], ...]
"""The expert's arcs: a parent's key, a child's key, and the belief in the arc."""


def learn(snapshot: Snapshot) -> Learned:
    """Learn the bins, both networks' structures, the alarm level and the pool's weights."""
    return learner(snapshot)(snapshot.settings)


def learner(snapshot: Snapshot) -> Callable[[Settings], Learned]:
    """Learn the structures once, and return a function that fits the pool for given settings.

    The settings must use the same sources of the net as the snapshot's own.
    """
    progress.report("learning networks")
    rows = teaching_rows(snapshot)
    sample = snapshot.take(rows[:SAMPLE])
    learned = _structures(sample)
    settled = learned if len(rows) >= _SETTLED else None
    folds = validation_folds(sample, lambda fold: _structures(fold, settled))
    alarm = alarm_level(Models(replace(sample, learned=learned)))
    profile = profile_of(snapshot, rows[:SAMPLE])
    learned = learned.model_copy(update={"cases": len(rows), "profile": profile, "alarm": alarm})

    def under(settings: Settings) -> Learned:
        pool = fit_pool(folds, settings, len(sample.cases))
        return learned.model_copy(update={"pool": pool})

    return under


def keep_current(snapshot: Snapshot, before: Snapshot) -> Learned:
    """Return the snapshot's `Learned`, relearning whatever the change has outdated."""
    learned, net, settings = snapshot.learned, snapshot.net, snapshot.settings
    members = (concept for concepts in learned.members.values() for concept in concepts)
    if (
        learned.is_outdated
        or learned.attributes != _signature(snapshot)
        or any(concept not in snapshot.schema.bindings for concept in members)
        or (settings.level, settings.without) != (before.settings.level, before.settings.without)
        or settings.encoder_revision != before.settings.encoder_revision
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
    """Learn bins and structures. The domain network and the synonyms may come from `settled`."""
    bins = int(np.clip(math.log2(len(snapshot.cases) + 1) / 2, _FEWEST_BINS, _MOST_BINS))
    matched = snapshot.schema.matched
    learned = Learned(
        version=LEARNING_VERSION,
        attributes=_signature(snapshot),
        cuts={a.id: gap_aware(snapshot.column(a), bins) for a in matched if a.traits.is_ordered},
        members={
            a.id: _commonest_members(snapshot, a)
            for a in matched
            if a.traits.has_independent_members
        },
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
    """Return the variables that may get arcs: in a wide table, the most informative ones."""
    table, root = models.table, models.root
    if len(table.variables) <= _SEARCHED:
        return list(range(len(table.variables)))

    def worth(variable: int) -> float:
        counts = count(table, [variable, variable if root is None else root])
        return mutual_information(counts / max(counts.sum(), 1)) * counts.sum()

    return sorted(heapq.nlargest(_SEARCHED, reversed(range(len(table.variables))), key=worth))


def _diagnostic_parents(models: Models) -> dict[str, tuple[str, ...]]:
    """Return the tree-augmented naive Bayes structure, less the arcs of the largest tables."""
    if models.root is None:
        return {}
    chosen = _searched(models)
    table = models.table.select(chosen)
    parents = list(tree_augmented(table, chosen.index(models.root)))
    cells = np.array([table.sizes[[*some, child]].prod() for child, some in enumerate(parents)])
    order = np.argsort(cells, kind="stable")
    for child in order[np.cumsum(cells[order]) > _DIAGNOSTIC_CELLS]:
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
