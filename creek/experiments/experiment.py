"""What an experiment asks, and of which cases. With its seed, it decides every figure but time."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
)

from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.experiments.options import DEFAULTS, Task
from creek.semnet.model import Frozen

DEPTH = 100
"""How many cases a method ranks for a query."""


_Listed = BeforeValidator(lambda value: (value,) if isinstance(value, str | int | Path) else value)
_Path = BeforeValidator(lambda value: str(value) if isinstance(value, Path) else value)
_Names = Annotated[tuple[Annotated[str, _Path], ...], _Listed]
_Size = Annotated[int, Field(ge=2)]


_FEW_WORDS = 5
"""The words of a query that seeks its own case, which more would give away."""

_MANY_WORDS = 40
"""The words of a query that seeks a diagnosis: about two sentences."""

_CASE_REPEATS = 20
"""The queries drawn from a case that is named, since one draw would say little."""


class Experiment(Frozen):
    """The checked values of `ExperimentOptions`, with their defaults."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    methods: _Names = ()
    """The first is the baseline, against which the others are tested."""
    runs: _Names = ()
    """TREC run files, each of which is scored as a method."""
    task: Task | None = None
    """What is relevant: cases with the query's diagnosis, the query's own case, or as judged."""
    cases: _Names = ()
    """Ask about these cases only."""
    judgements: Annotated[str | None, _Path] = None
    """A TREC qrels file."""
    queries: Annotated[str | None, _Path] = None
    """A table of the judged queries. Without it, a judged query's id is a case's."""

    folds: Annotated[int, Field(ge=2, le=100)] = DEFAULTS["folds"]
    leave_one_out: bool = False
    time: str | None = None
    """A date or a number: learn from the past, and ask about the future."""
    group: str | None = None
    """Cases that agree on this attribute stay in one fold."""
    train: _Size | None = None
    """Learn from at most this many cases, and search only them."""
    curve: Annotated[tuple[_Size, ...], _Listed] = ()
    """Values of `train` for a learning curve."""
    labels: Annotated[tuple[NonNegativeInt, ...], _Listed] = ()
    """For a learning curve: how many of the training cases keep their diagnosis. All are stored."""

    findings: NonNegativeInt | Literal["all"] = DEFAULTS["findings"]
    words: NonNegativeInt | Literal["all"] | None = None
    wrong: NonNegativeInt = 0
    repeats: Annotated[int, Field(ge=1, le=1_000)] | None = None
    """Queries drawn from each case."""
    sample: PositiveInt = DEFAULTS["sample"]
    """Ask about at most this many cases."""
    k: Annotated[int, Field(ge=1, le=DEPTH)] = DEFAULTS["k"]
    seed: Annotated[int, Field(ge=0, lt=2**32)] = DEFAULTS["seed"]


def experiment_of(fields: Mapping[str, Any], place: str = "the experiment") -> Experiment:
    """Return an experiment, or raise an error that names the first field at fault."""
    for key in fields.keys() - Experiment.model_fields.keys():
        raise names.unknown_name("option", str(key), Experiment.model_fields, place)
    try:
        return Experiment(**fields)
    except ValidationError as error:
        first = error.errors()[0]
        name, why = first["loc"][0], first["msg"].replace("Input", "It")
        raise CreekError(f'{place}: {name} cannot be "{first["input"]}". {why}.') from None


def with_defaults(experiment: Experiment, snapshot: Snapshot) -> Experiment:
    """Return the experiment with its open choices made for this knowledge base."""
    if not len(snapshot.cases):
        raise CreekError(f"{snapshot.name} has no cases to evaluate. Build it from some records.")
    asking = Option("task", "words") if experiment.task == "words" else Option("words")
    if experiment.task == "words":
        experiment = _from_words_alone(experiment)
    schema, diagnosis = snapshot.schema, snapshot.schema.diagnosis
    diagnosed = diagnosis and len(snapshot.causes.column.values) > 1
    usual = "diagnosis" if diagnosed and not experiment.cases else "known-case"
    task = experiment.task or ("judged" if experiment.judgements else usual)
    if task == "diagnosis" and not diagnosed:
        raise CreekError(
            f"{snapshot.name} has fewer than two diagnoses.",
            Phrase("Use {}.", Option("task", "known-case")),
        )
    if experiment.words and not schema.texts:
        raise CreekError(
            f"{snapshot.name} has no text.",
            Phrase("Leave out {}, or build with {}.", asking, Option("text")),
        )
    findings, words = experiment.findings if schema.matched else 0, experiment.words
    if words is None:
        words = 0
        if schema.texts and (experiment.queries or not findings):
            words = _FEW_WORDS if task == "known-case" else _MANY_WORDS
    repeats = experiment.repeats or (_CASE_REPEATS if experiment.cases else 1)
    chosen = {"task": task, "findings": findings, "words": words, "repeats": repeats}
    experiment = experiment.model_copy(update=chosen)
    _refuse_contradictions(experiment)
    return experiment


def _from_words_alone(experiment: Experiment) -> Experiment:
    """Spell out the task "words"."""
    if experiment.findings and "findings" in experiment.model_fields_set:
        cause = Phrase("{} states no findings.", Option("task", "words"))
        raise CreekError(cause, _about("For both, give {} in place of {}.", "words", "task"))
    words = _MANY_WORDS if experiment.words is None else experiment.words
    return experiment.model_copy(update={"task": "diagnosis", "findings": 0, "words": words})


def _refuse_contradictions(experiment: Experiment) -> None:
    task, leave_one_out = experiment.task, experiment.leave_one_out
    own_folds = experiment.time or experiment.group
    if (task == "judged") != bool(experiment.judgements):
        cause = _about("the task judged and {} go together.", "judgements")
        raise CreekError(cause, "Give both, or only the file.")
    if experiment.queries and not experiment.judgements:
        template = "{} needs {}, which say what is relevant to each."
        raise CreekError(_about(template, "queries", "judgements"))
    draws_queries = experiment.cases or experiment.wrong or experiment.repeats != 1
    if experiment.queries and (draws_queries or own_folds or leave_one_out):
        unusable = "cases", "wrong", "repeats", "time", "group", "leave_one_out"
        raise CreekError(
            _about("{} are asked as they are written, of every case.", "queries"),
            _about("Leave out {}, {}, {}, {}, {} and {}.", *unusable),
        )
    if leave_one_out and own_folds:
        cause = _about("{} searches every other case.", "leave_one_out")
        raise CreekError(cause, _about("Leave out {} and {}.", "time", "group"))
    if experiment.time and experiment.group:
        raise CreekError(_about("{} and {} each decide the folds.", "time", "group"), "Give one.")
    diagnosing = Option("task", "diagnosis")
    if task == "known-case" and leave_one_out:
        remedy = Phrase("Leave out {}, or use {}.", Option("leave_one_out"), diagnosing)
        raise CreekError("a known case cannot be found if it is left out.", remedy)
    if (experiment.train or experiment.curve) and (task != "diagnosis" or leave_one_out):
        template = "{} and {} limit the cases that are searched, so they need {} without {}."
        parts = Option("train"), Option("curve"), diagnosing, Option("leave_one_out")
        raise CreekError(Phrase(template, *parts))
    if experiment.labels and (task != "diagnosis" or leave_one_out):
        template = "{} hides the training cases' diagnoses, so it needs {} without {}."
        raise CreekError(Phrase(template, Option("labels"), diagnosing, Option("leave_one_out")))
    if experiment.labels and experiment.curve:
        cause = _about("{} and {} each draw a learning curve.", "curve", "labels")
        raise CreekError(cause, "Give one.")
    if not (experiment.findings or experiment.words or experiment.queries):
        remedy = _about("Give some {} or {}.", "findings", "words")
        raise CreekError("the queries would be empty.", remedy)
    if experiment.findings != "all" and experiment.wrong > experiment.findings:
        raise CreekError(
            f"{experiment.wrong} of {experiment.findings} findings cannot be wrong.",
            _about("Lower {}.", "wrong"),
        )


def _about(template: str, *options: str) -> Phrase:
    return Phrase(template, *map(Option, options))


def describe(experiment: Experiment) -> str:
    """Return a settled experiment in words.

    >>> print(describe(Experiment(task="known-case", findings=6, wrong=1)))
    Finding a known case from 6 findings (1 wrong); models from 3 folds, all cases searched; seed 0.
    """
    goal = {
        "diagnosis": "cases with the same diagnosis",
        "words": "cases with the same diagnosis",
        "known-case": ", ".join(experiment.cases) or "a known case",
        "judged": f"the cases that {Path(experiment.judgements or '').name} calls relevant",
    }[experiment.task or "diagnosis"]
    clauses = [f"Finding {goal} from {_queries_in_words(experiment)}", _folds_in_words(experiment)]
    if experiment.train:
        clauses.append(f"at most {experiment.train:,} cases learned from")
    return "; ".join([*clauses, f"seed {experiment.seed}."])


def _queries_in_words(experiment: Experiment) -> str:
    if experiment.queries:
        return f"the queries of {Path(experiment.queries).name}"
    parts = []
    if experiment.findings:
        wrong = f" ({experiment.wrong} wrong)" if experiment.wrong else ""
        parts.append(f"{experiment.findings} findings{wrong}")
    if experiment.words:
        parts.append(f"{experiment.words} words")
    return " and ".join(parts)


def _folds_in_words(experiment: Experiment) -> str:
    if experiment.queries:
        return "models from all cases"
    folds = f"{experiment.folds} folds"
    if experiment.time:
        folds = f"{experiment.folds} steps forward in {experiment.time}"
    elif experiment.group:
        folds += f" grouped by {experiment.group}"
    if experiment.task == "known-case":
        return f"models from {folds}, all cases searched"
    if experiment.leave_one_out or experiment.task == "judged":
        return f"models from {folds}, all other cases searched"
    return folds
