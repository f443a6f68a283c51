"""A suggestion as a person decides on it: the terminal and the page show the same card."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from creek.cases.backlog.suggestions import Suggestion
from creek.core import names
from creek.core.wording import counted, percent, sentence, some

_FINDINGS_BESIDE_WORDS = 6

_SPOT_CHECK = "Spot check: drawn at random, to measure the rest. Please do not skip it."


class Choice(NamedTuple):
    """A diagnosis that one key confirms."""

    key: str
    diagnosis: str
    probability: str


@dataclass(frozen=True)
class Card:
    """All that is shown of one suggestion."""

    title: str
    note: str
    text: str
    findings: str
    group: str
    """What the `wordings` are, and whether they will be confirmed too. It is empty with none."""
    wordings: list[str]
    choices: list[Choice]
    reason: str

    def chosen_by(self, key: str) -> str | None:
        """Return the diagnosis that this key confirms, if any."""
        return next((choice.diagnosis for choice in self.choices if choice.key == key), None)


def card_of(case: Suggestion, *, alone: bool) -> Card:
    """Return a suggestion's card. With `alone`, its near-copies are to be left undiagnosed."""
    shares = {case.diagnosis: case.probability, **case.rivals} if case.diagnosis else {}
    like_it = f"{counted(len(case.copies), 'case')} like it"
    group = f"Leaving out {like_it}" if alone else f"Together with {like_it}"
    listed = _FINDINGS_BESIDE_WORDS if case.text else len(case.findings)
    return Card(
        title=f"Case {case.id}",
        note=_SPOT_CHECK if case.spot_check else "",
        text=case.text,
        findings=some(case.findings, listed),
        group=group if case.copies else "",
        wordings=[f"{words} ({n:,})" if n > 1 else words for words, n in case.wordings.items()],
        choices=[
            Choice(str(key), diagnosis, percent(share))
            for key, (diagnosis, share) in enumerate(shares.items(), 1)
        ],
        reason=sentence(case.reason),
    )


def matching(typed: str, diagnoses: Sequence[str]) -> list[str]:
    """Return the diagnosis that was typed in full, or else those that hold what was typed.

    >>> matching("lea", ["air leak", "crack", "leak"]), matching("Leak", ["air leak", "leak"])
    (['air leak', 'leak'], ['leak'])
    """
    folded = names.fold(typed)
    exact = [diagnosis for diagnosis in diagnoses if names.fold(diagnosis) == folded]
    return exact or [diagnosis for diagnosis in diagnoses if folded in names.fold(diagnosis)]
