"""Pool-based active learning: creek chooses which of the stored cases get their diagnosis."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from creek.cases.backlog.selection import most_informative
from creek.cases.model.settings import Learned
from creek.cases.retrieve.retriever import Retriever
from creek.core import progress
from creek.core.arrays import Ints
from creek.experiments.training import Training

_SMALLEST_ROUND = 10
"""The cases that are chosen together, before creek sees any of their diagnoses."""

_GROWTH = 0.2
"""A later round adds this share to the cases chosen, so that a long curve takes few rounds."""


class Chooser:
    """Chooses as the backlog does. The points of a learning curve share each fold's choices."""

    def __init__(self) -> None:
        self._chosen: dict[int, Ints] = {}
        self._learned: dict[int, Learned] = {}

    def relabelled(self, training: Training) -> Training:
        """Return the fold with as many diagnoses as it has, but on the cases that creek chose."""
        if training.labelled is None:
            return training
        wanted, chosen = len(training.labelled), self._chosen.get(training.fold, np.zeros(0, int))
        while len(chosen) < wanted:
            progress.report("choosing cases", len(chosen), wanted)
            retriever = self._retriever(replace(training, labelled=chosen))
            size = max(_SMALLEST_ROUND, round(_GROWTH * len(chosen)))
            chosen = np.append(chosen, most_informative(retriever, size))
        self._chosen[training.fold] = chosen
        return replace(training, labelled=chosen[:wanted])

    def _retriever(self, training: Training) -> Retriever:
        """Return creek with the diagnoses so far. Its structures are those of the first round."""
        if training.fold not in self._learned:
            first = training.retriever(training.whole.settings)
            self._learned[training.fold] = first.snapshot.learned
        return Retriever(replace(training.taught, learned=self._learned[training.fold]))
