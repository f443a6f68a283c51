"""What a knowledge base hands to another that takes it as a domain, and what it withholds.

This is the statistical offices' disclosure control: a threshold rule, and rounding to its base.
No case, narrative or id is handed over, nor a value, rule or count of only one or two cases.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.background import Background, BackgroundVariable
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.networks.rules import rules_in
from creek.core.arrays import Floats
from creek.core.wording import counted
from creek.warehouse.coded import UNKNOWN, CodedTable, Variable
from creek.warehouse.counts import count

FEWEST_CASES = 3
"""A smaller count is withheld. Others are rounded to a multiple, so no difference reveals one."""


def as_domain(snapshot: Snapshot) -> Snapshot:
    """Return a base's net and attributes without what is rare, and its network as a background.

    If its own background came from more cases than it has, that one is passed on.
    """
    background, models = snapshot.background, Models(snapshot)
    if models.root is not None and len(models.table) > background.cases:
        variables = _variables(models)
        background = Background(source=snapshot.name, cases=len(models.table), variables=variables)
    domain = _without_case_classes(replace(snapshot, background=background))
    domain = _without_rare_values(_without_rare_rules(domain))
    return Snapshot(
        domain.name, domain.net, domain.schema, settings=domain.settings, background=background
    )


def with_background(snapshot: Snapshot, domain: Snapshot) -> tuple[Snapshot, tuple[str, ...]]:
    """Return a new base with what it can use of its domain's background, and a note on that."""
    rules = tuple(r.relation.key for r in rules_in(domain, domain.net) if r.relation.matched)
    offered, diagnosis = domain.background, snapshot.schema.diagnosis
    background = Background(source=domain.name, rules=rules) if rules else Background()
    if not offered.variables:
        return replace(snapshot, background=background), ()
    matched = {attribute.id for attribute in snapshot.schema.matched}
    kept = [at for at, v in enumerate(offered.variables[:-1]) if v.attribute in matched]
    if not (kept and diagnosis and diagnosis.id == offered.variables[-1].attribute):
        note = (
            f"the network of {offered.source} stays behind: the records need its diagnosis and "
            "some of its findings, under the same column names"
        )
        return replace(snapshot, background=background), (note,)
    variables = _only(offered.variables, [*kept, len(offered.variables) - 1])
    shared = counted(len({variable.attribute for variable in variables[:-1]}), "finding")
    note = (
        f"the network of {offered.source} comes along as a prior: "
        f"{counted(offered.cases, 'case')}, {shared} in common"
    )
    background = offered.model_copy(update={"variables": variables, "rules": rules})
    return replace(snapshot, background=background), (note,)


def _only(
    variables: tuple[BackgroundVariable, ...], kept: list[int]
) -> tuple[BackgroundVariable, ...]:
    """Return these variables. One whose second parent is not among them has the diagnosis alone."""
    chosen = []
    for variable in map(variables.__getitem__, kept):
        parents = tuple(kept.index(parent) for parent in variable.parents if parent in kept)
        counts = variable.counts[: len(parents) + 1]
        chosen.append(variable.model_copy(update={"parents": parents, "counts": counts}))
    return tuple(chosen)


def _variables(models: Models) -> tuple[BackgroundVariable, ...]:
    """Return the diagnostic network as counts that may be published; nothing if none may be."""
    schema = models.snapshot.schema
    variables = [
        _publishable(variable, models.counts((at,)), schema[variable.column])
        for at, variable in enumerate(models.table.variables)
    ]
    teaching = models.snapshot.take(np.flatnonzero(models.snapshot.cases.teaching))
    table = CodedTable.encode(variables, teaching.cases.columns)
    stored = []
    for child, parents in enumerate(models.diagnostic.parents):
        variable = variables[child]
        attribute = schema[variable.column]
        is_symbol = variable.member is None and variable.cuts is None
        families = ((*parents[:some], child) for some in range(len(parents) + 1))
        stored.append(
            BackgroundVariable(
                attribute=attribute.id,
                kind=attribute.kind,
                unit=attribute.unit,
                values=tuple(attribute.values[s] for s in _proper(variable)) if is_symbol else (),
                cuts=variable.cuts,
                member=attribute.values.get(variable.member or ""),
                parents=parents,
                counts=tuple(_cells(count(table, family)) for family in families),
            )
        )
    told = [at for at, variable in enumerate(stored) if _tells(variable)]
    return _only(tuple(stored), told) if len(stored) - 1 in told else ()


def _tells(variable: BackgroundVariable) -> bool:
    """Return whether a variable has counts to publish. A member needs some of its presence."""
    states = {state for state, _ in variable.counts[0]}
    return 1 in states if variable.member else bool(states)


def _proper(variable: Variable) -> tuple[str, ...]:
    """Return a variable's states but "does not apply"."""
    return variable.states if variable.not_applicable == UNKNOWN else variable.states[:-1]


def _publishable(variable: Variable, cases: Floats, attribute: Attribute) -> Variable:
    """Return a variable without its rare values. A rare bin joins a neighbour.

    A cut beside a rare bin would tell roughly what number its one or two cases have.
    """
    states = _proper(variable)
    last = variable.states[len(states) :]
    if variable.member is not None:
        return variable
    if variable.cuts is None:
        common = (s for s, n in zip(states, cases, strict=False) if n >= FEWEST_CASES)
        # A diagnosis that takes several columns to name is no value, and has no id to go by.
        return replace(variable, states=(*(s for s in common if s in attribute.values), *last))
    below, kept, taken = np.cumsum(cases[: len(states)]), [], 0.0
    for at in range(len(variable.cuts)):
        if min(below[at] - taken, below[-1] - below[at]) >= FEWEST_CASES:
            kept.append(at)
            taken = below[at]
    cuts = tuple(variable.cuts[at] for at in kept)
    return replace(variable, cuts=cuts, states=(*(states[at] for at in kept), states[-1], *last))


def _cells(counts: Floats) -> tuple[tuple[int, ...], ...]:
    """Return each cell that is large enough to publish, as its states and its rounded count.

    >>> _cells(np.array([[2.0, 4.0], [8.0, 1.0]]))
    ((0, 1, 3), (1, 0, 9))
    """
    published = counts >= FEWEST_CASES
    rounded = np.round(counts[published] / FEWEST_CASES).astype(int) * FEWEST_CASES
    return tuple(map(tuple, np.column_stack([np.argwhere(published), rounded]).tolist()))


def _without_case_classes(snapshot: Snapshot) -> Snapshot:
    """Remove the mined classes of cases, for each is named after one case and describes it."""
    net = snapshot.net
    mined = {c for proposal in snapshot.proposals.values() for c in proposal.case_classes}
    classes = mined & net.concepts.keys()
    links = (link.relation.key for concept in classes for link in net.links(concept))
    net = net.changed(concepts=dict.fromkeys(classes), relations=dict.fromkeys(links))
    return replace(snapshot, net=net)


def _without_rare_rules(snapshot: Snapshot) -> Snapshot:
    """Remove the mined rules that describe one or two cases, with their conjunctions."""
    net = snapshot.net
    mined = (rule.relation for rule in rules_in(snapshot, net) if rule.relation.matched)
    rare = {relation.key for relation in mined if relation.right < FEWEST_CASES}
    net = net.changed(relations=dict.fromkeys(rare))
    conjunctions = [
        subject
        for subject in {key[0] for key in rare} - snapshot.schema.bindings.keys()
        if all(link.forward and link.relation.type == "requires" for link in net.links(subject))
    ]
    required = (link.relation.key for subject in conjunctions for link in net.links(subject))
    net = net.changed(concepts=dict.fromkeys(conjunctions), relations=dict.fromkeys(required))
    return replace(snapshot, net=net)


def _without_rare_values(snapshot: Snapshot) -> Snapshot:
    """Remove the values that one or two cases have, unless the expert has spoken of them."""
    attributes, gone = {}, set[str]()
    for attribute in snapshot.schema.ordered:
        rare = _rare_values(snapshot, attribute)
        values = {label: c for label, c in attribute.values.items() if label not in rare}
        attributes[attribute.id] = attribute.model_copy(update={"values": values})
        gone.update(attribute.values[label] for label in rare)
    net = snapshot.net.changed(concepts=dict.fromkeys(gone))
    return replace(snapshot, net=net, schema=Schema(attributes))


def _rare_values(snapshot: Snapshot, attribute: Attribute) -> set[str]:
    if not attribute.values or attribute.traits.is_ordered:
        return set()
    column, net = snapshot.column(attribute), snapshot.net
    cases = dict.fromkeys(attribute.values, 0)
    for value, rows in zip(column.values, column.frequencies.tolist(), strict=True):
        for label in cases.keys() & (value if isinstance(value, tuple) else (value,)):
            cases[label] += rows
    compared = set(attribute.similarities).union(*attribute.similarities.values())

    def is_the_experts(label: str) -> bool:
        concept = net.concepts[attribute.values[label]]
        is_described = concept.description or concept.synonyms or concept.severity is not None
        is_named = not concept.name.startswith(f"{attribute.name}=")
        return bool(is_named or is_described or net.links(concept.id) or label in compared)

    rare = {label for label, n in cases.items() if n < FEWEST_CASES and not is_the_experts(label)}
    return {label for label in rare if not snapshot.background.knows(attribute.values[label])}
