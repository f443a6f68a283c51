"""A state's probability now, against what it was before any finding."""

from creek.bn_bridge.results import Inference
from creek.web.widgets.basics import bar, box, percent


def state_bar(inference: Inference, variable: str, state: str) -> None:
    """Show a state's probability as a bar, with a tick at the prior if it has moved."""
    now, before = inference.posteriors[variable][state], inference.priors[variable][state]
    changed = percent(now) != percent(before)
    figure = f"{percent(before)} → {percent(now)}" if changed else percent(now)
    with bar(state, now, figure).classes("models-bar"):
        if changed:
            box("models-prior").style(f"left: {before:.1%}")
