"""The options of an experiment, each with its type and description.

They are the keywords of `evaluate`, the keys of an experiment's file and the command's flags.
`Experiment` holds them once they are checked. This module loads no numerical library, since the
command line's help reads it.
"""

from collections.abc import Sequence
from os import PathLike
from typing import Annotated, Literal, TypedDict

Task = Literal["diagnosis", "words", "known-case", "judged"]
"""What is relevant: cases with the query's diagnosis, the query's own case, or as judged.

"words" is short for "diagnosis" with no findings.
"""

DEFAULTS = {"folds": 3, "findings": 8, "sample": 2_000, "k": 5, "seed": 0}
"""The defaults that do not depend on the knowledge base."""

_File = str | PathLike[str]


class ExperimentOptions(TypedDict, total=False):
    """The fields of `Experiment`, as keywords. One item may stand for a list of one."""

    methods: Annotated[Sequence[str], "The baseline first. Also: all, levels, ablations."]
    runs: Annotated[Sequence[_File] | _File, "A TREC run, scored as a method."]
    task: Annotated[Task | None, "What to find: diagnosis, words (alone) or known-case."]
    cases: Annotated[Sequence[str | int] | int, "Find this case from parts of it."]
    judgements: Annotated[_File | None, "What is relevant, as TREC qrels."]
    queries: Annotated[_File | None, "A table of the judged queries."]
    folds: Annotated[int, "How many folds."]
    leave_one_out: Annotated[bool, "Search all other cases."]
    time: Annotated[str | None, "Learn from the past, test on the future."]
    group: Annotated[str | None, "Keep its equal values in one fold."]
    train: Annotated[int | None, "Learn from at most so many cases."]
    curve: Annotated[Sequence[int] | int, "Sizes for a learning curve."]
    labels: Annotated[Sequence[int] | int, "Likewise, by how many cases have a diagnosis."]
    findings: Annotated[int | Literal["all"], "Findings in a query."]
    words: Annotated[int | Literal["all"] | None, "The narrative's first words."]
    wrong: Annotated[int, "Make so many of the findings wrong."]
    repeats: Annotated[int | None, "Queries drawn from each case."]
    sample: Annotated[int, "Cases to ask about."]
    k: Annotated[int, "For precision and nDCG."]
    seed: Annotated[int, "For every random choice."]
