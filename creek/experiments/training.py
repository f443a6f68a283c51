"""All that a method may learn from in one fold: nothing in it comes from a test case."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import get_args

import numpy as np

from creek.cases.fitting.learn import learner
from creek.cases.model.attributes import Schema
from creek.cases.model.settings import KnowledgeSource, Learned, Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import symbols_in
from creek.cases.networks.models import Models
from creek.cases.retrieve.retriever import Retriever
from creek.core.arrays import Ints
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.experiments.experiment import Experiment
from creek.experiments.relearning import relearned
from creek.semnet.net import Net
from creek.warehouse.column import UNKNOWN_CODE, Column

Learner = Callable[[Settings], Learned]

_ONLY_IN_RANKING = ("diagnosis", "inference")
"""The sources of knowledge that make no difference to what is learned."""


@dataclass(frozen=True, eq=False)
class Training:
    """One fold: the rows of `whole` to learn from, and those to search if they differ."""

    whole: Snapshot
    experiment: Experiment
    rows: Ints
    searched_rows: Ints | None = None
    fold: int = 0
    labelled: Ints | None = None
    """The positions in `rows` of the cases that keep their diagnosis; `None` is all."""
    _learned: dict[tuple[bool, ...], Learned] = field(default_factory=dict, init=False)
    _learners: dict[tuple[bool, ...], Learner] = field(default_factory=dict, init=False)

    @cached_property
    def taught(self) -> Snapshot:
        """The cases that teach, with the expert's net and what they themselves add to it."""
        taken = replace(self.whole.take(self.rows), learned=Learned())
        if self.labelled is not None:
            taken = _diagnosed_only(taken, self.labelled)
        learned = (key for key, r in taken.net.relations.items() if r.source != "expert")
        accepted = (key for key in learned if not taken.background.has_rule_part(key))
        expert = replace(taken, net=taken.net.changed(relations=dict.fromkeys(accepted)))
        return relearned(_without_unmet_values(expert), self.whole)

    @cached_property
    def searched(self) -> Snapshot:
        """The cases to rank."""
        if self.searched_rows is None:
            return self.taught
        taken = self.whole.take(self.searched_rows)
        learned = dict.fromkeys(taken.net.relations.keys() - self.taught.net.relations.keys())
        mined = {
            id_: c for id_, c in self.taught.net.concepts.items() if id_ not in taken.net.concepts
        }
        net = taken.net.changed(concepts=mined, relations={**learned, **self.taught.net.relations})
        return replace(taken, net=net, learned=Learned())

    def lacking_diagnoses(self, purpose: str) -> CreekError:
        """Return the error of a method that cannot do without a diagnosed case."""
        limit = Option("train" if self.labelled is None else "labels")
        return CreekError(f"a fold has no diagnosed case {purpose}.", Phrase("Raise {}.", limit))

    def random(self) -> np.random.Generator:
        """Return a fresh stream for a method's own choices, unlike any other fold's."""
        return np.random.default_rng([self.experiment.seed, self.fold, 1])

    def retriever(self, settings: Settings) -> Retriever:
        """Return creek under these settings. Settings that learn the same share the learning."""
        sources = (s for s in get_args(KnowledgeSource) if s not in _ONLY_IN_RANKING)
        key = (settings.level == "high", *map(settings.uses, sources))
        taught = replace(self.taught, settings=settings)
        if key not in self._learned:
            self._learned[key] = self._learner(taught)(settings)
        searched = replace(self.searched, settings=settings, learned=self._learned[key])
        return Retriever(searched, Models(replace(taught, learned=self._learned[key])))

    def _learner(self, taught: Snapshot) -> Learner:
        uses = taught.settings.uses
        key = (uses("net"), uses("rules")) if has_knowledge(taught) else ()
        if key not in self._learners:
            self._learners[key] = learner(taught)
        return self._learners[key]


def has_knowledge(snapshot: Snapshot) -> bool:
    """Return whether the net adds anything to the cases: a relation, or a list of diagnoses."""
    diagnosis, net = snapshot.schema.diagnosis, snapshot.net
    concepts = diagnosis.values.values() if diagnosis else ()
    return bool(net.relations) or any(_is_spoken_of(net, concept) for concept in concepts)


def _diagnosed_only(snapshot: Snapshot, rows: Ints) -> Snapshot:
    """Blank the diagnosis of every case but these."""
    every, columns = np.arange(len(snapshot.cases)), dict(snapshot.cases.columns)
    for attribute in snapshot.schema.ordered:
        if attribute.role == "diagnosis":
            column = snapshot.column(attribute)
            codes = np.where(np.isin(every, rows), column.codes, UNKNOWN_CODE)
            # `take` drops the values that only the blanked cases had.
            columns[attribute.id] = Column.from_codes(column.kind, column.values, codes).take(every)
    return replace(snapshot, cases=replace(snapshot.cases, columns=columns))


def _without_unmet_values(snapshot: Snapshot) -> Snapshot:
    """Remove the values that no case here has, unless the expert says something of them."""
    net, attributes, unmet = snapshot.net, dict(snapshot.schema.attributes), list[str]()
    for attribute in snapshot.schema.ordered:
        if attribute.kind in ("symbol", "set") and not attribute.similarities:
            met = symbols_in(attribute, snapshot.column(attribute).values)
            kept = {
                label: concept
                for label, concept in attribute.values.items()
                if label in met or _is_spoken_of(net, concept) or snapshot.background.knows(concept)
            }
            unmet += [concept for label, concept in attribute.values.items() if label not in kept]
            attributes[attribute.id] = attribute.model_copy(update={"values": kept})
    net = net.changed(concepts=dict.fromkeys(unmet))
    return replace(snapshot, net=net, schema=Schema(attributes))


def _is_spoken_of(net: Net, concept: str) -> bool:
    """Return whether a value is more than the bare `ATTRIBUTE=value` that a cell gave rise to."""
    frame = net.concepts[concept]
    return bool(net.links(concept) or frame.synonyms or frame.description or "=" not in frame.name)
