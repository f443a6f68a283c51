"""Experiments: put the same queries to several methods, and read the report."""

from functools import partial
from typing import Any

from nicegui import ui

from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError
from creek.core.markup import Markup
from creek.experiments.evaluation import Evaluation
from creek.experiments.experiment import Experiment, with_defaults
from creek.experiments.methods import CHOOSING, baselines_for
from creek.views.experiments import report
from creek.web import runs
from creek.web.jobs import Job
from creek.web.shell import Visit, page
from creek.web.widgets.basics import box, button, empty, heading, text
from creek.web.widgets.downloads import download_menu
from creek.web.widgets.notices import ErrorLine
from creek.web.widgets.run_list import RunList

_TASKS = {
    "diagnosis": "Cases with the same diagnosis",
    "words": "The diagnosis, from words",
    "known-case": "The very case it came from",
}
_PROTOCOLS = {
    "folds": "Folds at random",
    "leave_one_out": "Leave one out",
    "time": "Learn the past, test the future",
    "group": "Keep groups together",
}
_METHODS = {
    "matching": "Plain attribute matching",
    "regression": "Regression on findings and words",
    "matching+bm25": "Matching with text search",
    "word-regression": "Regression on words",
    "vector-regression": "Regression on sentence vectors",
    "bm25": "Text search (BM25)",
    "hybrid": "Hybrid search",
    "forest": "Random forest",
    "tree": "Decision tree",
    "naive-bayes": "Naive Bayes",
    "net-alone": "The semantic net alone",
    "network-alone": "The Bayesian network alone",
    "creek": "creek, as it is set up",
    "creek-choosing": "creek, with the labels that it chose",
    "levels": "creek at each level of integration",
    "ablations": "creek without each source in turn",
}
_CLASSIFIERS = ("forest", "tree", "naive-bayes")
_VARIANTS = ("levels", "ablations")
_CURVES = {"none": "None", "curve": "By the cases stored", "labels": "By the cases diagnosed"}
_LABELS = (0, 10, 20, 50, 100, 200, 500)
_SIZES: dict[str, tuple[str, tuple[int | str, ...]]] = {
    "findings": ("Findings", (0, 1, 2, 3, 4, 6, 8, 12, 16, "all")),
    "wrong": ("Wrong ones", (0, 1, 2, 3)),
    "words": ("Words", (0, 5, 10, 20, 40, "all")),
    "sample": ("Most queries", (50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000)),
    "folds": ("Folds", (2, 3, 5, 10)),
    "seed": ("Seed", tuple(range(10))),
}
_FILES = {
    "report.html": "The whole report (HTML)",
    "table.tex": "The table (LaTeX)",
    "figures.csv": "The figures (CSV)",
    "evaluation.json": "Everything (JSON)",
    "experiment.yaml": "The settings, to repeat it (YAML)",
}
_HEADINGS = {
    "precision": "the share of the first matches that are relevant",
    "first": "the same, for the first match alone",
    "mrr": "one over the rank of the first relevant case",
    "ndcg": "how near the ranking is to the best one",
    "accuracy": "how often the likeliest diagnosis is right",
    "macro_f1": "likewise, with rare diagnoses counting as much as common ones",
    "log_loss": "how surprised it is by the true diagnosis; lower is better",
    "calibration": "how far its stated probabilities are off; lower is better",
}


@page("/experiments", "Experiments")
async def experiments(visit: Visit) -> None:
    """Show the form beside the open run."""
    hint = "Compare ways of finding cases, on queries that none of them has learned from."
    heading("Experiments", hint, level=1)
    snapshot = await visit.run(lambda: visit.kb.snapshot)
    if snapshot is None or not len(snapshot.cases):
        empty("No cases to experiment on", "Retain some on the Ask page, and come back.")
        return

    def start() -> Job:
        return runs.start_experiment(visit.jobs, visit.kb, visit.person, form.fields())

    advice = "Run it as it stands to compare creek with the standard methods."
    run_list = RunList(visit, runs.EXPERIMENT, partial(_show, visit), advice)
    with run_list.form:
        form, problem = _Form(snapshot), ErrorLine()
        button("Run", lambda: run_list.start(start, problem), "primary", "play_arrow")


class _Form:
    """The experiment's form. It offers only what the cases and the other choices allow."""

    def __init__(self, snapshot: Snapshot) -> None:
        usual, schema = with_defaults(Experiment(), snapshot), snapshot.schema
        self._snapshot = snapshot
        self._cases = int(snapshot.cases.teaching.sum())
        varied = [a for a in schema.ordered if (snapshot.column(a).frequencies > 0).sum() > 1]
        self._attributes = {
            "time": [a.name for a in varied if a.kind == "date"]
            + [a.name for a in varied if a.traits.is_ordered and a.kind != "date"],
            "group": [a.name for a in varied if a.kind == "symbol" and a.role != "diagnosis"],
        }
        diagnosing = usual.task == "diagnosis"
        # Where cases have only words, every query is from words alone.
        possible = {
            "diagnosis": diagnosing,
            "words": diagnosing and schema.texts and schema.matched,
        }
        tasks = {task: label for task, label in _TASKS.items() if possible.get(task, True)}
        text("h2", "Run an experiment")
        with box("runs-fields"):
            self._task = ui.select(tasks, label="A query should find", value=usual.task)
            self._protocol = ui.select(_PROTOCOLS, label="Protocol", value="folds")
            self._by = ui.select([], label="By", with_input=True)
            self._sizes = _sizes(usual, "folds", "sample")
            self._curve = ui.select(_CURVES, label="Learning curve", value="none")
        text("h3", "What a query states")
        with box("runs-fields"):
            self._sizes |= _sizes(usual, "findings", "wrong", "words", "seed")
        self._sizes["words"].visible = bool(schema.texts)
        for field in (self._task, self._protocol, self._by, self._curve):
            field.classes("wide")
        heading("Methods", "The first that is ticked is the baseline.", level=3)
        with box("experiments-methods"):
            self._methods = {
                name: ui.checkbox(label, value=name not in (*_CLASSIFIERS, *_VARIANTS)).props(
                    "dense"
                )
                for name, label in _METHODS.items()
            }
        for field in (self._task, self._protocol):
            field.on_value_change(self._fit)
        for field in (self._sizes["words"], self._curve):
            field.on_value_change(self._fit_methods)
        self._sizes["findings"].on_value_change(self._fit)
        self._fit()

    def _fit(self) -> None:
        diagnosing, words_alone = self._task.value != "known-case", self._task.value == "words"
        if words_alone and not self._sizes["words"].value:
            self._sizes["words"].value = with_defaults(
                Experiment(task="words"), self._snapshot
            ).words
        has_findings = bool(self._snapshot.schema.matched) and not words_alone
        self._sizes["findings"].visible = self._sizes["wrong"].visible = has_findings
        possible = {"folds": True, "leave_one_out": diagnosing, **self._attributes}
        protocols = {name: label for name, label in _PROTOCOLS.items() if possible[name]}
        protocol = self._protocol.value if self._protocol.value in protocols else "folds"
        self._protocol.set_options(protocols, value=protocol)
        by = self._attributes.get(protocol, [])
        chosen = self._by.value if self._by.value in by else next(iter(by), None)
        self._by.set_options(by, value=chosen)
        self._by.visible = bool(by)
        findings, wrong = self._sizes["findings"].value, self._sizes["wrong"]
        few = [n for n in _SIZES["wrong"][1] if findings == "all" or n <= findings]
        wrong.set_options(few, value=min(wrong.value, few[-1]))
        self._curve.visible = diagnosing and protocol != "leave_one_out"
        self._fit_methods()

    def _fit_methods(self) -> None:
        """Offer the methods that suit the task and the queries."""
        sizes, diagnosing = self._stated_sizes(), self._task.value != "known-case"
        experiment = Experiment(task="diagnosis" if diagnosing else "known-case", **sizes)
        offered = {"creek", *_VARIANTS, *baselines_for(self._snapshot, experiment)}
        if diagnosing:
            offered.update(_CLASSIFIERS)
        if sizes["findings"]:
            offered.update(("net-alone", "network-alone"))
        if self._chosen_curve() == "labels":
            offered.add(CHOOSING)
        for name, checkbox in self._methods.items():
            checkbox.visible = name in offered

    def _stated_sizes(self) -> dict[str, Any]:
        return {name: size.value if size.visible else 0 for name, size in self._sizes.items()}

    def _chosen_curve(self) -> str:
        return self._curve.value if self._curve.visible else "none"

    def fields(self) -> dict[str, Any]:
        """Return the form's values as `ExperimentOptions`."""
        fields = self._stated_sizes()
        fields["methods"] = [name for name, m in self._methods.items() if m.value and m.visible]
        if not fields["methods"]:
            raise CreekError("Tick at least one method.")
        if not (fields["findings"] or fields["words"]):
            raise CreekError("A query must state something. Give it some findings or words.")
        if self._protocol.value != "folds":
            fields[self._protocol.value] = self._by.value if self._by.visible else True
        taught = self._cases - self._cases // fields["folds"]
        if self._chosen_curve() == "curve":
            fields["curve"] = [max(taught // part, 2) for part in (16, 8, 4, 2, 1)]
        elif self._chosen_curve() == "labels":
            fields["labels"] = [labels for labels in _LABELS if labels < taught]
        return fields | {"task": self._task.value}


def _sizes(usual: Experiment, *names: str) -> dict[str, ui.select]:
    return {
        name: ui.select([*_SIZES[name][1]], label=_SIZES[name][0], value=getattr(usual, name))
        for name in names
    }


async def _show(visit: Visit, job: Job) -> None:
    evaluation: Evaluation = job.result
    if drawn := await visit.run(partial(_report, evaluation)):
        with box("cluster"):
            text("p", f"{evaluation.name} at revision {evaluation.revision}", "muted grow")
            download_menu(visit, _FILES, evaluation.save)
        ui.html(drawn, sanitize=False).classes("experiments-report")


def _report(evaluation: Evaluation) -> Markup:
    """Return the library's report, with a glossary for readers who are new to the metrics."""
    meanings = {method: _METHODS[method] for method in evaluation.methods if method in _METHODS}
    meanings |= {title: _HEADINGS[metric] for metric, title in evaluation.titles.items()}
    meanings["ms"] = "milliseconds for a query, on a server that had other work too"
    return report.embedded(evaluation, meanings)
