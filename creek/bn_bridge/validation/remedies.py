"""From a verdict to the change in the net that would mend it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from creek.bn_bridge.validation.claims import Claim, Study
from creek.bn_bridge.validation.competition import is_as_common_as_stated
from creek.bn_bridge.validation.verdicts import ArcCheck, Mend
from creek.semnet.model import Relation, RelationKey
from creek.semnet.net import Net
from creek.semnet.proposals import Proposal

_LEAST_STRENGTH = 0.01
"""A proposed strength has two decimals, and must be above zero."""

_CROWDED_OUT = (
    "but the effect is as common as stated, and other kinds of failure may hide the difference. "
    "It takes records of sound equipment to tell"
)


def mended(
    study: Study, checks: Sequence[ArcCheck], level: float, *, only_failures: bool
) -> list[ArcCheck]:
    """Add a mend to each check of `study.claims` for whose fault the cases single out a relation.

    Any other fault gets the reason why not; a chain also gets the concepts to record.
    """
    claims, result = study.claims, list(checks)
    verdicts = defaultdict[RelationKey, list[ArcCheck]](list)
    vouched = set[RelationKey]()
    for claim, check in zip(claims, checks, strict=True):
        for relation in claim.relations:
            verdicts[relation.key].append(check)
            # Of several routes, any one could carry a supported claim.
            if check.verdict == "supported" and len(claim.routes) == 1:
                vouched.add(relation.key)
    changed = set[RelationKey]()
    for place in sorted(range(len(checks)), key=lambda place: -checks[place].weight):
        claim, check = claims[place], checks[place]
        rescalable = check.verdict == "wrong strength" and check.fitted is not None
        if check.verdict != "contradicted" and not rescalable:
            continue
        suspect = _suspect(study, claim, vouched)
        crowded = only_failures and check.is_overstated
        if suspect is None or (crowded and _has_hidden(study, claim)):
            result[place] = _unresolved(study, claim, check)
        elif crowded and claim.causal and is_as_common_as_stated(check, level):
            result[place] = _noted(check, _CROWDED_OUT)
        elif suspect.key in changed:
            result[place] = _noted(check, "a mend for another claim changes this chain")
        elif not all(_agrees(check, other) for other in verdicts[suspect.key]):
            result[place] = _noted(check, "other claims rest on the link as it is")
        elif (strength := _strength_due(claim, suspect, check)) and strength > 1:
            result[place] = _unresolved(study, claim, check)
        else:
            changed.add(suspect.key)
            result[place] = with_mend(study.net, check, suspect, strength)
    return result


def _suspect(study: Study, claim: Claim, vouched: set[RelationKey]) -> Relation | None:
    """Return a claim's only relation, or the only one that no supported claim vouches for."""
    links = (link for route in claim.routes for link in route.links)
    relations = {link.relation for link in links if study.family(link) != "taxonomic"}
    if len(relations) > 1:
        relations = {relation for relation in relations if relation.key not in vouched}
    return relations.pop() if len(relations) == 1 and len(claim.routes) == 1 else None


def _has_hidden(study: Study, claim: Claim) -> bool:
    """Among failures, other mechanisms crowd out a hidden one, however true its links are."""
    return any(link.other in study.hidden for route in claim.routes for link in route.links)


def _unresolved(study: Study, claim: Claim, check: ArcCheck) -> ArcCheck:
    """Show the chains of a fault, and say what would tell their links apart."""
    chains = (
        " -> ".join([check.source, *(study.net.name(link.other) for link in route.links)])
        for route in claim.routes
    )
    note = f"the cases single out no link of {' or '.join(chains)}"
    if check.through:
        note += f". To tell which is wrong, record {' and '.join(check.through)}"
    return replace(_noted(check, note), record=check.through)


def with_mend(net: Net, check: ArcCheck, relation: Relation, strength: float | None) -> ArcCheck:
    """Add to `check` the proposal to give a relation this strength, or to remove it."""
    words = net.name(relation.subject), relation.type, net.name(relation.object)
    evidence = f"{check.counts}; {check.reason}" if check.counts else check.reason
    if check.through:
        evidence = f"{check.statement}: {evidence}"
    if strength is None:
        summary = f"remove {' '.join(words)}"
        proposal = Proposal(summary=summary, evidence=evidence, remove_relations=(relation.key,))
    else:
        strength = max(round(strength, 2), _LEAST_STRENGTH)
        update = {"strength": strength, "evidence": str(check.counts or check.reason)}
        was = f", not {relation.strength:g}" if relation.key in net.relations else ""
        proposal = Proposal(
            summary=f"{' '.join(words)} ({strength:g}{was})",
            evidence=evidence,
            set_relations=(relation.model_copy(update=update),),
        )
    return replace(check, proposal=proposal, mend=Mend(*words, strength))


def _noted(check: ArcCheck, note: str) -> ArcCheck:
    return replace(check, reason=f"{check.reason}; {note}")


def _agrees(fault: ArcCheck, other: ArcCheck) -> bool:
    """Return whether changing a shared link to suit `fault` would do `other` no harm."""
    if other.verdict == "not decidable":
        return True
    if fault.verdict == "contradicted" or other.verdict == "supported":
        return other.verdict == fault.verdict
    return fault.is_overstated == other.is_overstated


def _strength_due(claim: Claim, link: Relation, check: ArcCheck) -> float | None:
    """Return the strength for a link that makes its chain as fitted; `None` if it should go."""
    if check.verdict == "contradicted":
        return None
    return link.strength * (check.fitted or 0) / claim.strength
