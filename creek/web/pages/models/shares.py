"""A state's probability now, against what it was before any finding."""

from creek.bn_bridge.views import Inference
from creek.web.widgets.basics import bar, box


def percent(share: float) -> str:
    """Rounding never makes a thing look certain or impossible.

    >>> [*map(percent, (0, 0.001, 0.25, 0.999, 1))]
    ['0%', '<1%', '25%', '>99%', '100%']
    """
    share = round(share, 9)
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def state_bar(inference: Inference, variable: str, state: str) -> None:
    """A bar, with a tick at the prior if the findings have moved it."""
    now, before = inference.posteriors[variable][state], inference.priors[variable][state]
    changed = percent(now) != percent(before)
    figure = f"{percent(before)} → " * changed + percent(now)
    with bar(state, now, figure).classes("models-bar"):
        if changed:
            box("models-prior").style(f"left: {before:.1%}")
