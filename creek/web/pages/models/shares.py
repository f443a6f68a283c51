"""A state's probability now, against what it was before any finding."""

from creek.bn_bridge.results import Inference
from creek.web.widgets.basics import bar, box, percent


def state_bar(inference: Inference, variable: str, state: str) -> None:
    """A bar, with a tick at the prior if the findings have moved it."""
    now, before = inference.posteriors[variable][state], inference.priors[variable][state]
    changed = percent(now) != percent(before)
    figure = f"{percent(before)} → " * changed + percent(now)
    with bar(state, now, figure).classes("models-bar"):
        if changed:
            box("models-prior").style(f"left: {before:.1%}")
