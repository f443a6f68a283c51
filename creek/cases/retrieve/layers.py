"""The net that retrieval reasons over: the expert's, less what is switched off, or more."""

from creek.bn_bridge.grounding import expert_arcs
from creek.bn_bridge.suggest import learned_relations
from creek.cases.learning.models import Models
from creek.cases.snapshot import Snapshot
from creek.semnet.net import Net


def net_in_use(snapshot: Snapshot, models: Models) -> Net:
    """At the level `high`, the networks' arcs lie over the expert's net as a derived layer."""
    net, settings = snapshot.net, snapshot.settings
    if not (settings.uses("net") and settings.uses("rules")):
        unused = (
            key
            for key, relation in net.relations.items()
            if not settings.uses("rules" if relation.source == "rule" else "net")
        )
        net = net.changed(relations=dict.fromkeys(unused))
    if settings.level == "high" and settings.uses("network"):
        causal = expert_arcs(net, models.grounding)
        derived = learned_relations(models.domain, models.grounding, causal)
        net = net.changed(relations={r.key: r for r in derived if r.key not in net.relations})
    return net
