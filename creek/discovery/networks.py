"""The Bayesian side of a knowledge base."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from creek.bn_bridge import learning, results
from creek.bn_bridge.grounding import Observed, expert_arcs
from creek.bn_bridge.network import Network
from creek.bn_bridge.noisy_or import LEAK, CompiledNet, compile_net
from creek.bn_bridge.parameters import SMOOTHING
from creek.bn_bridge.prior import Arc, Prior
from creek.bn_bridge.structure import MAX_TREE_CELLS, RESTARTS
from creek.bn_bridge.validation import LEVEL
from creek.bn_bridge.validation.claims import Study
from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.query.parsing import parse_query, without_negation
from creek.cases.retrieve.retriever import Retriever
from creek.core import finding_syntax, names
from creek.core.arguments import checked
from creek.core.arrays import Floats
from creek.core.errors import CreekError, LimitError
from creek.core.messages import Operation, Option, Phrase
from creek.inspection.subjects import Subject, subject
from creek.semnet.proposals import Proposal

if TYPE_CHECKING:
    from creek.bn_bridge.validation.report import Validation

SUGGESTIONS = 30
"""About as many proposals as an expert reviews at a sitting."""


_SHOWN_LIKENESS = 0.5
"""Two values are listed as synonyms if each is at least this much of a match for the other."""


@dataclass(frozen=True, eq=False)
class Networks:
    """Networks from the cases and from the net, and each held against the other.

    >>> import creek
    >>> found = creek.open("car").networks.query(["dim-lights"], from_net=True)
    >>> max(found.posteriors["has-diagnosis"].items(), key=lambda item: item[1])[0]
    'battery-low'
    """

    retriever: Retriever

    @property
    def domain(self) -> Network:
        """The network learned under the expert's prior, as retrieval uses it."""
        return self._models.domain

    @property
    def diagnostic(self) -> Network:
        """The tree-augmented network that is rooted in the diagnosis."""
        return self._models.diagnostic

    @property
    def comparable(self) -> list[Attribute]:
        """The attributes that `similarity` has a matrix for, with two values or more."""
        models, schema = self._models, self.retriever.snapshot.schema
        varied = {v.column for v in models.table.variables if len(v.states) > 1}
        return [a for a in schema.ordered if a.id in varied and a.kind != "set"]

    @checked
    def similarity(self, attribute: str) -> results.Similarity:
        """Return how alike the cases show an attribute's values to be, under the expert's table.

        An entry is the domain network's similarity, or the likeness of synonyms if that is more.
        """
        models, found = self._models, self.retriever.snapshot.attribute(attribute)
        if found.kind == "set" or found.id not in models.positions:
            what = "a set" if found.kind == "set" else "no variable of the networks"
            raise CreekError(
                f"{found.name} is {what}.",
                Phrase("{} compares any two values.", Operation("explain")),
            )
        also = [] if models.root is None else [models.root]
        learned = results.similarity(self.domain, found.name, also)
        given = {
            (stated, stored): share
            for stated, row in found.similarities.items()
            for stored, share in row.items()
            if stated != stored and {stated, stored} <= {*learned.values}
        }
        values, likeness = learned.values, models.similarity(models.positions[found.id][0])
        matrix = np.maximum(learned.matrix, likeness)
        for (stated, stored), share in given.items():
            matrix[values.index(stated), values.index(stored)] = share
        synonyms = [
            (values[a], values[b], likeness.item(a, b))
            for a, b in np.argwhere(np.triu(likeness, 1) >= _SHOWN_LIKENESS).tolist()
        ]
        return replace(
            learned,
            matrix=tuple(map(tuple, matrix.tolist())),
            overridden=tuple(sorted(given)),
            synonyms=tuple(sorted(synonyms, key=lambda pair: -pair[2])),
        )

    @checked
    def compile(self, concepts: Iterable[str] | None = None, *, leak: float = LEAK) -> CompiledNet:
        """Compile the net alone, without the cases, into a noisy-OR network.

        Args:
            concepts: Compile only these concepts and attributes, and the chains between them.
            leak: The chance of an effect when none of its causes brings it about.
        """
        snapshot = self.retriever.snapshot
        exclusive = {
            attribute.name: list(attribute.values.values())
            for attribute in snapshot.schema.ordered
            if attribute.values and attribute.kind not in ("set", "sequence")
        }
        chosen = None
        if concepts is not None:
            chosen = set[str]()
            for spelling in names.listed(concepts):
                concept = snapshot.concept(spelling)
                attribute = snapshot.schema.attributes.get(concept)
                chosen.update(
                    attribute.values.values() if attribute and attribute.values else [concept]
                )
        return compile_net(snapshot.net, exclusive, chosen, leak)

    @checked
    def query(self, findings: Iterable[str] = (), *, from_net: bool = False) -> results.Inference:
        """Return every variable's probabilities, given some findings.

        Args:
            findings: Written as for `KnowledgeBase.ask`: `kick`, `not kick`, `mud!=oil`,
                `depth>3000` or `kick@0.7`. Here a diagnosis may be a finding too.
            from_net: Ask the compiled net, and not the network learned from the cases.
        """
        compiled = self.compile() if from_net else None
        found = self.infer(compiled or self.domain, names.listed(findings))
        if compiled is None:
            return found
        return replace(found.about(compiled.shown), notes=found.notes + compiled.notes)

    def infer(
        self, model: Network | CompiledNet, findings: Iterable[str], states: Mapping[str, str] = {}
    ) -> results.Inference:
        """Return the probabilities in one of this knowledge base's networks, given some evidence.

        Args:
            model: `domain`, `diagnostic`, or what `compile` returns.
            findings: Written as for `query`.
            states: The known states of variables, by the network's own names.
        """
        network = model.network if isinstance(model, CompiledNet) else model
        compiled = model if isinstance(model, CompiledNet) else None
        evidence = {written: self._evidence(written, network, compiled) for written in findings}
        for variable, state in states.items():
            codes = network.encode({variable: state})
            evidence[f"{variable}={state}"] = network.likelihoods(codes[:, None])[0]
        try:
            return _exactly(network, evidence)
        except LimitError:
            return results.inference(network, _as_states(network, evidence))

    @checked
    def learn(
        self,
        *,
        required: Collection[Arc] = (),
        forbidden: Collection[Arc] = (),
        order: Sequence[Collection[str] | str] = (),
        score: str = "sparse",
        seed: int = 0,
        restarts: int = RESTARTS,
        smoothing: float = SMOOTHING,
        max_cells: int = MAX_TREE_CELLS,
    ) -> Network:
        """Learn a network from the cases, with the net as the prior.

        Args:
            required: Arcs, as (parent, child), that the network must have.
            forbidden: Arcs that it must not have.
            order: Tiers of variables in time. No path leads from a later tier to an earlier.
            score: What the search maximises: "sparse", "bic", "aic", "mdl", "bdeu" or "k2".
            seed: Seeds every random choice.
            restarts: How many times the search reverses each family and climbs again.
            smoothing: How many rows the table with one parent fewer is worth.
            max_cells: The largest junction tree allowed, which bounds the cost of inference.
        """
        beliefs = expert_arcs(self._study.net, self._study.grounding)
        return learning.learn(
            self._study.table,
            score=score,
            prior=Prior(beliefs, required, forbidden, order),
            seed=seed,
            restarts=restarts,
            smoothing=smoothing,
            max_cells=max_cells,
        )

    @checked
    def validate(
        self,
        *,
        level: float = LEVEL,
        seed: int = 0,
        learned: Network | None = None,
        with_fragments: bool = True,
    ) -> Validation:
        """Check the net against the cases, arc by arc and fragment by fragment.

        Args:
            level: The share of false verdicts of each kind to allow.
            seed: Seeds every random choice.
            learned: The network whose directions are reported. By default one is learned.
            with_fragments: Whether causal fragments are tested too, which is the slower part.
        """
        from creek.bn_bridge.validation.report import validate_study
        from creek.discovery.suggestions import with_examples

        report = validate_study(
            self._study,
            level=level,
            seed=seed,
            decision=self._models.root,
            learned=learned,
            with_fragments=with_fragments,
        )
        return with_examples(report, self._study, self.retriever.snapshot.cases)

    def merges(self) -> list[Proposal]:
        """Return a proposal to merge each two values that the cases show to be one thing."""
        from creek.discovery.suggestions import merges

        return merges(self._models, self.retriever.snapshot.net)

    @checked
    def suggestions(
        self, network: Network | None = None, most: int = SUGGESTIONS
    ) -> list[Proposal]:
        """Propose relations, strengths, merges and classes, from `network` or else the domain's.

        The net is left as it is.
        """
        from creek.discovery.suggestions import suggestions

        network = network or self.domain
        if network.variables != self._study.table.variables:
            raise CreekError(
                "the network is not over these cases' variables. Get one from `learn`."
            )
        report = self.validate(learned=network, with_fragments=False)
        return suggestions(report, network, self._study, self._models, most)

    @property
    def _models(self) -> Models:
        if not len(self.retriever.models.table):
            raise CreekError(
                f"{self.retriever.snapshot.name} has no cases to learn from.",
                Phrase("Add some; or {pass} {} for the net alone.", Option("from_net", True)),
            )
        return self.retriever.models

    @cached_property
    def _study(self) -> Study:
        """The net and the cases, joined. A value that no case has is recorded as never holding."""
        snapshot, table = self.retriever.snapshot, self._models.table
        grounding = dict(self._models.grounding)
        for variable in table.variables:
            attribute = snapshot.schema[variable.column]
            if attribute.kind != "symbol":
                continue
            for label, concept in attribute.values.items():
                grounding.setdefault(concept, Observed(variable.name, (label,)))
        return Study(snapshot.net, grounding, table)

    def _evidence(self, written: str, network: Network, compiled: CompiledNet | None) -> Floats:
        """Return a written finding as a flat row of likelihoods."""
        snapshot, certainty = self.retriever.snapshot, 1.0
        certain = finding_syntax.before_certainty(written)
        if certain and not snapshot.is_name(without_negation(snapshot, written)[0]):
            written, certainty = certain, finding_syntax.certainty_of(written)
        written, denied = without_negation(snapshot, written)
        compared = None if snapshot.is_name(written) else snapshot.comparison(written)
        if compared:
            attribute, operator, value = compared
            if operator == "!=":
                written, denied = f"{attribute.name}={value}", not denied
        if compared and _is_amount(snapshot, attribute, operator, value):
            (finding,) = parse_query(snapshot, [written]).findings
            allowed = dict(self.retriever.models.states_holding(finding))
            found = Subject(str(finding), finding.concept, allowed)
        else:
            found = subject(self.retriever, written)
        states = _states(found, compiled)
        if len(states) > 1 and not denied:
            raise CreekError(f"{found.name} is a class of several findings. Name one of them.")
        likelihoods = np.ones(network.offsets[-1])
        for position, holds in states.items():
            start, stop = network.offsets[position : position + 2]
            likelihoods[start:stop] = np.where(holds != denied, certainty, 1 - certainty)
        return likelihoods


def _is_amount(snapshot: Snapshot, attribute: Attribute, operator: str, value: str) -> bool:
    """Return whether a comparison gives a bound, a number or a range, and names no concept."""
    if operator not in ("=", "!="):
        return True
    is_stated = attribute.is_matched and value.strip() not in ("", "?")
    return is_stated and attribute.traits.is_ordered and not snapshot.label(attribute, value)


def _states(found: Subject, compiled: CompiledNet | None) -> Mapping[int, np.ndarray]:
    if found.is_attribute:
        raise CreekError(f'"{found.name}" is an attribute. Give it a value: "{found.name}=VALUE".')
    if compiled is None:
        if not found.states:
            raise CreekError(
                f"no case records {found.name}.",
                Phrase("The net may know it: {pass} {}.", Option("from_net", True)),
            )
        return found.states
    if found.concept not in compiled.places:
        raise CreekError(f"{found.name} has no causal relation in the net. Leave it out.")
    variable, holds = compiled.places[found.concept]
    return {variable: np.array(holds)}


def _exactly(network: Network, evidence: Mapping[str, Floats]) -> results.Inference:
    ones = np.ones(network.offsets[-1])
    rows = np.array([np.prod([ones, *evidence.values()], axis=0), ones])
    (after, before), log_probability = network.infer(rows)
    if log_probability[0] == -np.inf:
        conflict = names.quoted(_conflict(network, evidence))
        raise CreekError(f"the network finds {conflict} impossible. Leave one out.")
    return results.Inference(network.by_name(after), network.by_name(before))


def _as_states(network: Network, evidence: Mapping[str, Floats]) -> dict[str, str]:
    """Turn likelihoods into one state for each variable, which is all that sampling takes."""
    stated: dict[str, str] = {}
    for spelling, likelihoods in evidence.items():
        for variable, states in network.by_name(likelihoods).items():
            allowed = [state for state, likelihood in states.items() if likelihood]
            if min(states.values()) == 1:
                continue
            if len(allowed) != 1 or stated.setdefault(variable, allowed[0]) != allowed[0]:
                raise LimitError(
                    f'this network has to be sampled, so "{spelling}" must leave {variable} '
                    "exactly one value. Name that value."
                )
    return stated


def _conflict(network: Network, evidence: Mapping[str, Floats]) -> list[str]:
    """Return a minimal set of findings that are impossible together."""
    kept = dict(evidence)
    for spelling in evidence:
        others = [row for other, row in kept.items() if other != spelling]
        if others and network.infer(np.prod(others, axis=0)[None])[1][0] == -np.inf:
            del kept[spelling]
    return list(kept)
