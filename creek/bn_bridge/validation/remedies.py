"""From a verdict to the change in the net that would mend it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from creek.bn_bridge.validation.claims import Claim, Study
from creek.bn_bridge.validation.verdicts import ArcCheck, Mend
from creek.semnet.model import Relation, RelationKey
from creek.semnet.net import Net
from creek.semnet.paths import parallel_strength
from creek.semnet.proposals import Proposal

_LEAST_STRENGTH = 0.01
"""A proposed strength has two decimals, and must be above zero."""


def mended(study: Study, checks: Sequence[ArcCheck]) -> list[ArcCheck]:
    """Add a mend to each check of `study.claims` whose fault one relation can be blamed for.

    In a chain, that is a link which no other claim needs as it is; the least shared comes first.
    Failing that, a chain that is too weak gets a direct relation beside it.
    """
    claims, result = study.claims, list(checks)
    uses = Counter(relation.key for claim in claims for relation in claim.relations)
    verdicts: dict[RelationKey, list[ArcCheck]] = {key: [] for key in uses}
    for claim, check in zip(claims, checks, strict=True):
        for relation in claim.relations:
            verdicts[relation.key].append(check)
    changed = set[RelationKey]()
    for place in sorted(range(len(checks)), key=lambda place: -checks[place].weight):
        claim, check = claims[place], checks[place]
        rescalable = check.verdict == "wrong strength" and check.fitted is not None
        if check.verdict != "contradicted" and not rescalable:
            continue
        if not changed.isdisjoint(relation.key for relation in claim.relations):
            result[place] = _noted(check, "a mend for another claim changes this chain")
            continue
        links = (link for link in claim.routes[0].links if study.family(link) != "taxonomic")
        mends = [
            (
                relation,
                None if check.verdict == "contradicted" else _rescaled(claim, relation, check),
            )
            for relation in sorted((link.relation for link in links), key=lambda r: uses[r.key])
            if all(_agrees(check, other) for other in verdicts[relation.key])
        ]
        mends = [(relation, strength) for relation, strength in mends if (strength or 0) <= 1]
        direct = study.net.relation(claim.source, "causes", claim.target)
        if check.through and not _is_overstated(check) and direct.key not in study.net.relations:
            rest = ((check.fitted or 0) - claim.strength) / (1 - claim.strength)
            mends.append((direct.model_copy(update={"source": "network"}), rest))
        if mends:
            changed.add(mends[0][0].key)
            result[place] = with_mend(study.net, check, *mends[0])
        else:
            result[place] = _noted(check, "no one link is to blame, for other claims rest on each")
    return result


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
    return _is_overstated(fault) == _is_overstated(other)


def _is_overstated(check: ArcCheck) -> bool:
    return check.verdict == "contradicted" or (check.fitted or 0) < (check.stated or 0)


def _rescaled(claim: Claim, link: Relation, check: ArcCheck) -> float:
    """Return the strength for a link of the strongest route that makes the claim as fitted."""
    strongest, *others = (route.strength for route in claim.routes)
    rest = parallel_strength(others)
    wanted = ((check.fitted or 0) - rest) / max(1 - rest, 1e-9)
    return link.strength * wanted / strongest
