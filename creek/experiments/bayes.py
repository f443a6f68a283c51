"""A baseline for diagnosis: naive Bayes, over the variables that creek's own networks have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from creek.cases.query.finding_batch import FindingBatch
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.experiments.predictions import Ask, Prediction
from creek.experiments.queries import JudgedQuery
from creek.experiments.training import Training
from creek.mining.bayes import likelihoods, posterior


def naive_bayes(correction: str, training: Training) -> Ask:
    """Train naive Bayes. It ranks no cases, reads no text, and sums out what a query lacks."""
    if training.experiment.task != "diagnosis":
        raise CreekError(
            Phrase("naive Bayes only diagnoses, so it needs {}.", Option("task", "diagnosis"))
        )
    models = training.retriever(training.taught.settings).models
    if (root := models.root) is None:
        raise training.lacking_diagnoses("for naive Bayes to count")
    prior = models.counts((root,)) / models.counts((root,)).sum()
    tables = [likelihoods(models.counts((v, root)), prior, correction) for v in range(root)]

    def ask(questions: Sequence[JudgedQuery], depth: int) -> Iterator[Prediction]:
        for question in questions:
            (evidence,) = models.evidence(FindingBatch.of([question.query.findings]))
            allowed = (evidence[models.span(position)] for position in range(len(tables)))
            terms = (
                np.log(states @ table)
                for states, table in zip(allowed, tables, strict=True)
                if np.ptp(states)
            )
            diagnoses = zip(models.diagnoses, posterior(prior, terms).tolist(), strict=True)
            yield Prediction(None, np.zeros(0), dict(diagnoses))

    return ask
