"""What the networks propose to the expert, each with the cases behind it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from creek.bn_bridge.network import Network
from creek.bn_bridge.similarity import value_similarity
from creek.bn_bridge.validation.claims import Study
from creek.bn_bridge.validation.report import Validation
from creek.bn_bridge.validation.verdicts import ArcCheck
from creek.cases.model.attributes import Attribute
from creek.cases.model.casebase import CaseBase
from creek.cases.networks.models import Models
from creek.core.arrays import Mask
from creek.discovery.proposing import EXAMPLES, attested, check_most
from creek.discovery.worth import ranked
from creek.semnet.net import Net
from creek.semnet.proposals import Proposal

ALIKE = 0.7
"""Values that the network finds this similar may belong in one class."""

_FEWEST_CASES = 20
"""A rarer value has too few cases to show what it is like."""


def with_examples(report: Validation, study: Study, cases: CaseBase) -> Validation:
    """Add to each proposal between values some cases that speak for it."""

    def cited(check: ArcCheck) -> ArcCheck:
        if not (check.proposal and check.counts):
            return check
        cause, effect = (
            study.recorded[study.net.find(n).id].codes for n in (check.source, check.target)
        )
        understated = (check.fitted or 0) > (check.stated or 0)
        examples = _ids(cases, (cause == 1) & (effect == understated))
        return replace(check, proposal=check.proposal.model_copy(update={"cases": examples}))

    return replace(report, arcs=tuple(map(cited, report.arcs)))


def suggestions(
    report: Validation, network: Network, study: Study, models: Models, most: int
) -> list[Proposal]:
    """Return the `most` proposals of greatest worth; on a tie, the best of each kind in turn."""
    check_most(most)
    kinds = [
        [check.proposal for check in report.with_verdict(verdict) if check.proposal]
        for verdict in ("missing", "wrong strength")
    ]
    classes = sorted(_classes(network, study, models), key=lambda found: -found[0])
    # Only the expert can tell two codes for one thing from two things of one class: offer both.
    kinds += [merges(models, study.net), [proposal for _, proposal in classes]]
    in_turn = itertools.chain.from_iterable(itertools.zip_longest(*kinds))
    return ranked(replace(models.snapshot, net=study.net), filter(None, in_turn))[:most]


def merges(models: Models, net: Net) -> list[Proposal]:
    """Propose to merge the values that are codes for one thing, those with most cases first.

    The rarer code goes into the commoner. Values that the expert has told apart are left alone.
    `net` is the present one, since models outlive a change to the net.
    """
    snapshot, found = models.snapshot, []
    for synonym in models.find_synonyms():
        variable = models.table.variables[synonym.variable]
        counts = models.counts((synonym.variable,))
        attribute = snapshot.schema[variable.column]
        states = sorted((synonym.first, synonym.second), key=lambda state: counts[state])
        gone, kept = (variable.states[state] for state in states)
        if not synonym.is_established or _are_told_apart(net, attribute, gone, kept):
            continue
        fewer, more = counts[states].tolist()
        codes, cited = models.table.codes[synonym.variable], EXAMPLES // 2
        proposal = Proposal(
            summary=f"merge {attribute.name}={gone} into {attribute.name}={kept}",
            evidence=(
                f"{gone} ({fewer:,.0f} cases) and {kept} ({more:,.0f}) may be two codes for one "
                "thing: their cases are like each other, and unlike the rest"
            ),
            merge=(attribute.values[gone], attribute.values[kept]),
            cases=tuple(
                i for state in states for i in _ids(snapshot.cases, codes == state)[:cited]
            ),
        )
        found.append((fewer, proposal))
    return [proposal for _, proposal in sorted(found, key=lambda pair: -pair[0])]


def _are_told_apart(net: Net, attribute: Attribute, first: str, second: str) -> bool:
    """Return whether the expert has linked two values, or has said how similar they are."""
    table, one, other = attribute.similarities, attribute.values[first], attribute.values[second]
    is_linked = any(link.other == other for link in net.links(one))
    return is_linked or second in table.get(first, {}) or first in table.get(second, {})


def _classes(network: Network, study: Study, models: Models) -> Iterator[tuple[float, Proposal]]:
    """Propose that each unnamed, unclassed value join the class of the one most like it."""
    net, schema = study.net, models.snapshot.schema
    for position, variable in enumerate(network.variables):
        attribute, codes = schema[variable.column], study.table.codes[position]
        if attribute.kind != "symbol" or attribute.role != "finding":
            continue
        values = {
            state: attribute.values[label]
            for state, label in enumerate(variable.states)
            if label in attribute.values and (codes == state).sum() >= _FEWEST_CASES
        }
        every = {*attribute.values.values()}
        if len(every) <= 2:  # A class of both values would say nothing.
            continue
        homes = {
            state: next((c for c in net.ancestors(value) if every - {*net.descendants(c)}), None)
            for state, value in values.items()
        }
        alike = value_similarity(network, position, [] if models.root is None else [models.root])
        pairs = sorted(itertools.permutations(values, 2), key=lambda pair: -alike[pair])
        placed = {s for s, value in values.items() if homes[s] or "=" not in net.name(value)}
        for one, other in pairs:
            if alike[one, other] < ALIKE or one in placed or (other in placed and not homes[other]):
                continue
            joining = [one] if homes[other] else [one, other]
            labels = variable.states[one], variable.states[other]
            new = net.new_concept(f"{attribute.name}: {' or '.join(labels)}")
            home = net.concepts.get(homes[other] or "", new)
            counts = " and ".join(f"{(codes == state).sum():,}" for state in (one, other))
            evidence = (
                f"{' and '.join(labels)} are {alike[one, other]:.2f} alike, in {counts} cases"
            )
            links = (net.relation(values[state], "subclass-of", home.id) for state in joining)
            placed.update(joining)
            yield (
                float(alike[one, other]),
                Proposal(
                    summary=f"put {' and '.join(labels[: len(joining)])} in the class {home.name}",
                    evidence=evidence,
                    add_concepts=(new,) if home is new else (),
                    set_relations=tuple(attested(link, "network", evidence) for link in links),
                    cases=_ids(models.snapshot.cases, np.isin(codes, joining)),
                ),
            )


def _ids(cases: CaseBase, among_teaching: Mask) -> tuple[str, ...]:
    rows = np.flatnonzero(cases.teaching)[among_teaching][:EXAMPLES]
    return tuple(str(cases.ids[row]) for row in rows)
