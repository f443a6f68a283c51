"""What records of failures cannot refute: every case has a cause, so causes compete.

The cases without one cause are no control group, for each has another, whose effects the net may
not list. One bound holds whatever those do: a cause of strength s has its effect in at least the
share s of its own cases.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from scipy import stats

from creek.bn_bridge.validation.claims import Study
from creek.bn_bridge.validation.verdicts import ArcCheck
from creek.semnet.paths import MIN_STRENGTH

_NEGLIGIBLE = 0.01
"""An effect that a smaller share of a diagnosis' cases have is none of its effects."""


def is_as_common_as_stated(check: ArcCheck, level: float) -> bool:
    """Return whether the cause's own cases have the effect as often as the strength demands."""
    if check.counts is None or check.stated is None:
        return False
    return bool(stats.binom.cdf(check.counts.both, check.counts.with_cause, check.stated) > level)


def among_failures(
    study: Study, checks: Sequence[ArcCheck], level: float, decision: int
) -> list[ArcCheck]:
    """Judge again, by its own cases alone, each effect of a diagnosis that seems overstated."""
    return [
        _by_own_cases(check, level)
        if claim.causal and study.recorded[claim.source].variable == decision
        else check
        for claim, check in zip(study.claims, checks, strict=True)
    ]


def _by_own_cases(check: ArcCheck, level: float) -> ArcCheck:
    if not (check.is_overstated and check.counts and check.stated):
        return check
    share = check.counts.both / check.counts.with_cause
    found = f"stated {check.stated:.2f}, and {share:.0%} of its cases have the effect"
    if is_as_common_as_stated(check, level) or check.stated - share < MIN_STRENGTH:
        reason = f"{found}; the other cases are no control, for they have other diagnoses"
        return replace(check, verdict="not decidable", reason=reason, fitted=None)
    if share < _NEGLIGIBLE:
        return check
    return replace(check, verdict="wrong strength", reason=found, fitted=round(share, 3))
