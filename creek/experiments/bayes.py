"""A baseline for diagnosis: naive Bayes, over the variables that creek's own networks have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.special import softmax

from creek.cases.query.finding_batch import FindingBatch
from creek.core.errors import CreekError
from creek.experiments.questions import JudgedQuery
from creek.experiments.replies import Ask, Prediction
from creek.experiments.training import Training
from creek.mining.bayes import likelihoods


def naive_bayes(correction: str, training: Training) -> Ask:
    """It ranks no cases and reads no text. What a query leaves out is summed out."""
    if training.experiment.task != "diagnosis":
        raise CreekError("naive Bayes only diagnoses, so it needs --task diagnosis.")
    models = training.retriever(training.taught.settings).models
    if (root := models.root) is None:
        raise CreekError("a fold has no diagnosed case for naive Bayes to count. Raise --train.")
    prior = models.counts((root,)) / models.counts((root,)).sum()
    tables = [likelihoods(models.counts((v, root)), prior, correction) for v in range(root)]

    def ask(questions: Sequence[JudgedQuery], depth: int) -> Iterator[Prediction]:
        for question in questions:
            (evidence,) = models.evidence(FindingBatch.of([question.query.findings]))
            scores = np.log(prior)
            for position, table in enumerate(tables):
                if np.ptp(allowed := evidence[models.span(position)]):
                    scores += np.log(allowed @ table)
            diagnoses = zip(models.diagnoses, softmax(scores).tolist(), strict=True)
            yield Prediction(None, np.zeros(0), dict(diagnoses))

    return ask
