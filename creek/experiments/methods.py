"""The methods by name: the baselines, creek under other settings, and the user's own."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

from creek.cases.model.narratives import encoder_of
from creek.cases.model.settings import KnowledgeSource, Level, Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.view import Cases
from creek.cases.retrieve.signals.custom import Customisation, user_scores
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.experiments.active_learning import Chooser
from creek.experiments.experiment import Experiment
from creek.experiments.matching import matching, matching_with_bm25
from creek.experiments.predictions import Ask, Method, Prediction, by_scores
from creek.experiments.queries import JudgedQuery
from creek.experiments.regressions import regression, vector_regression, word_regression
from creek.experiments.sentence_vectors import VerbatimVectors
from creek.experiments.text_search import bm25, hybrid
from creek.experiments.training import Training, has_knowledge

if TYPE_CHECKING:
    import pandas as pd

Function = Callable[["pd.DataFrame"], Callable[["pd.DataFrame", dict[str, Any], str], Any]]
"""Given the training cases, it returns `score(cases, findings, text)`: a number for each case."""

CUSTOM = "creek+custom"
"""The method that is creek with the user's similarities and signals."""

CHOOSING = "creek-choosing"
"""The method that is creek with the labels that it chose itself."""

NEED_ENCODER = ("vector-regression", "hybrid")
"""The methods that use sentence vectors."""

_WORDS_ONLY = ("word-regression", "bm25", *NEED_ENCODER)

_BAYES = {
    "naive-bayes": "laplace",
    "naive-bayes-m-estimate": "m-estimate",
    "naive-bayes-no-match": "no-match",
}


def methods_of(
    snapshot: Snapshot,
    experiment: Experiment,
    functions: Mapping[str, Function],
    custom: Customisation,
) -> dict[str, Method]:
    """Return the methods that an experiment names, in its order, and then the user's functions."""
    known: dict[str, Method] = {"matching": matching, "matching+bm25": matching_with_bm25}
    known |= _text_baselines()
    known |= {"forest": _forest, "tree": _tree}
    known |= {name: partial(_naive_bayes, correction) for name, correction in _BAYES.items()}
    known |= {name: partial(_creek, s) for name, s in _variants(snapshot.settings).items()}
    known[CHOOSING] = partial(_choosing, Chooser())
    if custom:
        known[CUSTOM] = partial(_creek, snapshot.settings, custom=custom)
    for name in functions.keys() & known.keys():
        raise CreekError(f'"{name}" is one of creek\'s own methods. Give yours another name.')
    known |= {name: partial(_function, name, function) for name, function in functions.items()}
    groups = _groups(snapshot, experiment)
    chosen = []
    for spelling in experiment.methods or ["usual"]:
        if ":" in spelling and spelling not in known:
            raise CreekError(
                Phrase("{} is code, which only {} runs.", spelling, Option("functions")),
                "Pass it there.",
            )
        name = names.find("method", spelling, [*groups, *known])
        chosen += groups.get(name, [name])
    _refuse_unsuited(chosen, experiment)
    if custom:
        chosen.append(CUSTOM)
    return {name: known[name] for name in (*chosen, *functions)}


def _refuse_unsuited(methods: Sequence[str], experiment: Experiment) -> None:
    for name in methods:
        if name in _WORDS_ONLY and not experiment.words:
            remedy = Phrase("Give some {}, or choose another method.", Option("words"))
            raise CreekError(f"{name} reads only words, and the queries have none.", remedy)
        if name == CHOOSING and not experiment.labels:
            remedy = Phrase("Say how many with {}.", Option("labels"))
            raise CreekError(f"{name} chooses which cases get their diagnosis.", remedy)


def _text_baselines() -> dict[str, Method]:
    vectors = VerbatimVectors()
    return {
        "bm25": bm25,
        "hybrid": partial(hybrid, vectors),
        "word-regression": word_regression,
        "vector-regression": partial(vector_regression, vectors),
        "regression": regression,
    }


def baselines_for(snapshot: Snapshot, experiment: Experiment) -> list[str]:
    """Return the standard methods for an experiment's queries, which creek should beat."""
    if not experiment.words:
        return ["matching"]
    diagnosing = experiment.task == "diagnosis"
    if experiment.findings:
        return ["regression", "matching+bm25"] if diagnosing else ["matching+bm25"]
    regressions = ["word-regression", "vector-regression"] if diagnosing else []
    unusable = () if encoder_of(snapshot) else NEED_ENCODER
    return [name for name in (*regressions, "bm25", "hybrid") if name not in unusable]


def _groups(snapshot: Snapshot, experiment: Experiment) -> dict[str, list[str]]:
    baselines = baselines_for(snapshot, experiment)
    alone = ["net-alone", "network-alone"] if experiment.findings else []
    levels = [f"level-{level}" for level in get_args(Level)]
    sources = {relation.source for relation in snapshot.net.relations.values()}
    # A list of codes has no relations, and is knowledge all the same.
    has_net = sources - {"rule"} if sources else has_knowledge(snapshot)
    present = {
        "net": has_net,
        "rules": "rule" in sources,
        "text": experiment.words,
    }
    ablations = [
        f"with-{source}" if source in snapshot.settings.without else f"without-{source}"
        for source in get_args(KnowledgeSource)
        if present.get(source, True)
    ]
    learners = ["forest", "tree", "naive-bayes"] if experiment.task == "diagnosis" else []
    ours = ["creek", CHOOSING] if experiment.labels else ["creek"]
    return {
        "usual": [*baselines, *alone, *ours],
        "levels": levels,
        "ablations": ["creek", *ablations],
        "all": [*baselines, *learners, *alone, *levels, *ours, *ablations],
    }


def _variants(own: Settings) -> dict[str, Settings]:
    """Return the knowledge base's own settings, and each way of changing them."""
    changes: dict[str, dict[str, Any]] = {
        "creek": {},
        "net-alone": {"level": "medium", "without": ("network", "diagnosis", "weights", "text")},
        "network-alone": {"level": "low", "without": ("net", "rules", "text")},
    }
    changes |= {f"level-{level}": {"level": level} for level in get_args(Level)}
    for source in get_args(KnowledgeSource):
        others = tuple(other for other in own.without if other != source)
        changes[f"without-{source}"] = {"without": (*others, source)}
        changes[f"with-{source}"] = {"without": others}
    return {name: own.model_copy(update=change) for name, change in changes.items()}


def _creek(settings: Settings, training: Training, custom: Customisation | None = None) -> Ask:
    retriever = training.retriever(settings)
    if custom:
        retriever = retriever.customised(custom)
    ids, labels = retriever.snapshot.cases.id_array, retriever.diagnoses.labels

    def ask(questions: Sequence[JudgedQuery], depth: int) -> Iterator[Prediction]:
        for ranking, shares in retriever.rankings([q.query for q in questions], depth):
            diagnoses = dict(zip(labels, shares.tolist(), strict=True))
            yield Prediction(ids[ranking.rows].tolist(), ranking.scores, diagnoses)

    return ask


def _choosing(chooser: Chooser, training: Training) -> Ask:
    return _creek(training.whole.settings, chooser.relabelled(training))


def _forest(training: Training) -> Ask:
    from creek.experiments.forest import forest

    return forest(training)


def _tree(training: Training) -> Ask:
    from creek.experiments.forest import tree

    return tree(training)


def _naive_bayes(correction: str, training: Training) -> Ask:
    from creek.experiments.bayes import naive_bayes

    return naive_bayes(correction, training)


def _function(name: str, function: Function, training: Training) -> Ask:
    searched = training.searched
    score, frame = function(Cases(training.taught).to_frame()), Cases(searched).to_frame()
    if not callable(score):
        raise CreekError(f"{name}(training) must return a function score(cases, findings, text).")

    return by_scores(training, partial(user_scores, name, score, searched, frame))
