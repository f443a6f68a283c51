"""The choice of a miner and its options."""

from functools import partial
from typing import Any, NamedTuple

from nicegui import ui

from creek.cases.model.snapshot import Snapshot
from creek.discovery.miners import Miner, MinerOptions
from creek.web import runs
from creek.web.pages.models.finds import FindsView
from creek.web.shell import Visit
from creek.web.widgets.basics import box, button, text
from creek.web.widgets.notices import ErrorLine
from creek.web.widgets.run_list import RunList


class _About(NamedTuple):
    gives: str
    options: tuple[str, ...] = ()


_ABOUT: dict[Miner, _About] = {
    "rules": _About(
        "A few short rules that still hold on cases that were kept aside.",
        ("decision", "accuracy", "support", "named"),
    ),
    "associations": _About(
        "Every rule that is accurate enough, in enough cases.",
        ("decision", "accuracy", "support", "max_length", "named"),
    ),
    "kex": _About(
        "Rules with weights, each of which corrects what the others say together.",
        ("decision", "max_length", "named"),
    ),
    "tree": _About("A pruned tree, as rules. Each case meets exactly one.", ("decision",)),
    "reducts": _About(
        "The smallest sets of attributes that tell cases apart as well as all of them do.",
        ("decision", "method"),
    ),
    "classes": _About(
        "The groups that the cases fall into, by their findings alone.", ("max_classes",)
    ),
    "network": _About("Relations, strengths and classes that the network has and the net lacks."),
}
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "accuracy": (
        "Least accuracy",
        {None: "Automatic"} | {p / 100: f"{p}%" for p in (50, 60, 70, 80, 90, 95, 100)},
    ),
    "support": ("Fewest cases", {None: "Automatic"} | {n: str(n) for n in (3, 5, 10, 20, 50, 100)}),
    "max_length": ("Most conditions", {n: str(n) for n in (1, 2, 3, 4)}),
    "max_classes": ("Most classes", {n: str(n) for n in (3, 5, 10, 20, 50)}),
    "method": (
        "Find",
        {
            "johnson": "One, quickly (Johnson)",
            "genetic": "Several short ones (genetic)",
            "dynamic": "The stablest (dynamic)",
            "exhaustive": "All, for up to 10 seconds",
        },
    ),
}


async def mining_view(visit: Visit) -> None:
    """The form, beside the open run."""
    if (snapshot := await visit.run(lambda: visit.kb.snapshot)) is None:
        return

    def fit() -> None:
        about = _ABOUT[miner.value]
        gives.text = about.gives
        for name, field in fields.items():
            field.visible = name in about.options

    async def start() -> None:
        chosen = {name: fields[name].value for name in _ABOUT[miner.value].options}
        options = MinerOptions(miner=miner.value, **chosen)
        work = partial(runs.start_miner, visit.jobs, visit.kb, visit.person, options)
        await run_list.start(work, problem)

    advice = "Choose a miner and run it. Then browse what it finds, and propose what you trust."
    run_list = RunList(visit, runs.MINER, lambda job: FindsView(visit, job), advice)
    with run_list.form:
        text("h2", "Run a miner")
        miner = ui.select(runs.MINERS, label="Miner", value="rules", on_change=fit)
        gives = text("p", "", "muted small")
        with box("runs-fields"):
            fields = _fields(snapshot)
        problem = ErrorLine()
        button("Run", start, "primary", "play_arrow")
    fit()


def _fields(snapshot: Snapshot) -> dict[str, ui.select | ui.checkbox]:
    diagnosis, matched = snapshot.schema.diagnosis, snapshot.schema.matched
    decisions = [
        a.name for a in (diagnosis, *matched) if a and (a is diagnosis or a.kind == "symbol")
    ]
    first = next(iter(decisions), None)
    fields: dict[str, ui.select | ui.checkbox] = {
        "decision": ui.select(decisions, label="Conclude", value=first).classes("wide")
    }
    for name, (label, choices) in _CHOICES.items():
        usual = MinerOptions.model_fields[name].default
        fields[name] = ui.select(choices, label=label, value=usual)
    fields["method"].classes("wide")
    named = ui.checkbox("Only what can join the net", value=any(a.values for a in matched))
    with named.props("dense").classes("wide"):
        ui.tooltip("Named values only: no ranges of numbers, and no “anything but”.")
    return fields | {"named": named}
