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
from creek.semnet.model import Frozen

DEPTH = 100
"""How many cases a method ranks for a query."""

Task = Literal["diagnosis", "known-case", "judged"]

_Listed = BeforeValidator(lambda value: (value,) if isinstance(value, str | int | Path) else value)
_Path = BeforeValidator(lambda value: str(value) if isinstance(value, Path) else value)
_Names = Annotated[tuple[Annotated[str, _Path], ...], _Listed]
_Size = Annotated[int, Field(ge=2)]

_FEW_WORDS, _MANY_WORDS, _CASE_REPEATS = 5, 40, 20


class Experiment(Frozen):
    """The fields of an experiment's file, and the keywords of `evaluate`."""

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

    folds: Annotated[int, Field(ge=2, le=100)] = 3
    leave_one_out: bool = False
    time: str | None = None
    """A date or a number: learn from the past, and ask about the future."""
    group: str | None = None
    """Cases that agree on this attribute stay in one fold."""
    train: _Size | None = None
    """Learn from at most this many cases, and search only them."""
    curve: Annotated[tuple[_Size, ...], _Listed] = ()
    """Values of `train` for a learning curve."""

    findings: NonNegativeInt | Literal["all"] = 8
    words: NonNegativeInt | Literal["all"] | None = None
    wrong: NonNegativeInt = 0
    repeats: Annotated[int, Field(ge=1, le=1_000)] | None = None
    """Queries drawn from each case."""
    sample: PositiveInt = 2_000
    """Ask about at most this many cases."""
    k: Annotated[int, Field(ge=1, le=DEPTH)] = 5
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0


def experiment_of(fields: Mapping[str, Any], place: str = "the experiment") -> Experiment:
    """An experiment, or an error that names the first field at fault."""
    for key in fields.keys() - Experiment.model_fields.keys():
        raise names.unknown_name("option", str(key), Experiment.model_fields, place)
    try:
        return Experiment(**fields)
    except ValidationError as error:
        first = error.errors()[0]
        name, why = first["loc"][0], first["msg"].replace("Input", "It")
        raise CreekError(f'{place}: {name} cannot be "{first["input"]}". {why}.') from None


def settled(experiment: Experiment, snapshot: Snapshot) -> Experiment:
    """With what it leaves open chosen for this knowledge base."""
    if not len(snapshot.cases):
        raise CreekError(f"{snapshot.name} has no cases to evaluate. Build it from some records.")
    schema, diagnosis = snapshot.schema, snapshot.schema.diagnosis
    diagnosed = diagnosis and len(snapshot.column(diagnosis).values) > 1
    usual = "diagnosis" if diagnosed and not experiment.cases else "known-case"
    task = experiment.task or ("judged" if experiment.judgements else usual)
    if task == "diagnosis" and not diagnosed:
        raise CreekError(f"{snapshot.name} has fewer than two diagnoses. Use --task known-case.")
    if experiment.words and not schema.texts:
        raise CreekError(f"{snapshot.name} has no text. Leave out --words, or build with --text.")
    findings, words = experiment.findings if schema.matched else 0, experiment.words
    if words is None:
        by_words = schema.texts and (experiment.queries or not findings)
        words = 0 if not by_words else _FEW_WORDS if task == "known-case" else _MANY_WORDS
    repeats = experiment.repeats or (_CASE_REPEATS if experiment.cases else 1)
    chosen = {"task": task, "findings": findings, "words": words, "repeats": repeats}
    experiment = experiment.model_copy(update=chosen)
    _refuse_contradictions(experiment)
    return experiment


def _refuse_contradictions(e: Experiment) -> None:
    limited, known_case = e.train or e.curve, e.task == "known-case"
    contradictions = {
        "the task judged and --judgements go together. Give both, or only the file.": (
            (e.task == "judged") != bool(e.judgements)
        ),
        "--queries needs --judgements, which say what is relevant to each.": (
            e.queries and not e.judgements
        ),
        "--queries are asked as they are written, of every case. Leave out --case, --wrong, "
        "--repeats, --time, --group and --leave-one-out.": (
            e.queries
            and (e.cases or e.wrong or e.repeats != 1 or e.time or e.group or e.leave_one_out)
        ),
        "--leave-one-out searches every other case. Leave out --time and --group.": (
            e.leave_one_out and (e.time or e.group)
        ),
        "--time and --group each decide the folds. Give one.": e.time and e.group,
        "a known case cannot be found if it is left out. Leave out --leave-one-out, or use "
        "--task diagnosis.": known_case and e.leave_one_out,
        "--train and --curve limit the cases that are searched, so they need --task diagnosis "
        "without --leave-one-out.": limited and (e.task != "diagnosis" or e.leave_one_out),
        "the queries would be empty. Give some --findings or --words.": (
            not (e.findings or e.words or e.queries)
        ),
        f"{e.wrong} of {e.findings} findings cannot be wrong. Lower --wrong.": (
            e.findings != "all" and e.wrong > e.findings
        ),
    }
    for message, contradicts in contradictions.items():
        if contradicts:
            raise CreekError(message)


def describe(experiment: Experiment) -> str:
    """A settled experiment in words.

    >>> print(describe(Experiment(task="known-case", findings=6, wrong=1)))
    Finding a known case from 6 findings (1 wrong); models from 3 folds, all cases searched; seed 0.
    """
    e = experiment
    wrong = f" ({e.wrong} wrong)" if e.wrong else ""
    parts = [f"{e.findings} findings{wrong}"] * bool(e.findings)
    parts += [f"{e.words} words"] * bool(e.words)
    asked = f"the queries of {Path(e.queries).name}" if e.queries else " and ".join(parts)
    goal = {
        "diagnosis": "cases with the same diagnosis",
        "known-case": ", ".join(e.cases) or "a known case",
        "judged": f"the cases that {Path(e.judgements or '').name} calls relevant",
    }[e.task or "diagnosis"]
    folds = f"{e.folds} folds" + (f" grouped by {e.group}" if e.group else "")
    folds = f"{e.folds} steps forward in {e.time}" if e.time else folds
    if e.queries:
        folds = "models from all cases"
    elif e.task == "known-case":
        folds = f"models from {folds}, all cases searched"
    elif e.leave_one_out or e.task == "judged":
        folds = f"models from {folds}, all other cases searched"
    limit = f"; at most {e.train:,} cases learned from" if e.train else ""
    return f"Finding {goal} from {asked}; {folds}{limit}; seed {e.seed}."
