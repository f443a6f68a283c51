"""Where records hold an action and no steps: the neighbours' actions, one line for each repair."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.timeline import timeline_of
from creek.cases.retrieve.retriever import Scoring
from creek.cases.reuse.lasting import TrackRecord, track_record
from creek.cases.reuse.solutions import Step, solution_of
from creek.core import names
from creek.core.arrays import Ints, Mask
from creek.core.lazy import once_for_each
from creek.core.wording import counted
from creek.text.corpus import Corpus
from creek.text.gist import Gist, Gists


class Action(NamedTuple):
    """What a case records as done. A list of coded steps has no gist, and is taken as it stands."""

    wording: str
    gist: Gist | None

    @property
    def is_check_out(self) -> bool:
        """Whether it tells only of looking, which is no repair."""
        return self.gist is not None and self.gist.is_check_out

    def is_same_repair(self, other: Action) -> bool:
        """Return whether two wordings tell of one repair."""
        if self.gist and other.gist and self.gist.is_same_repair(other.gist):
            return True
        return names.fold(self.wording) == names.fold(other.wording)


@dataclass(frozen=True, eq=False)
class Actions:
    """The actions that some similar cases record in `attributes`, grouped by leader clustering."""

    scoring: Scoring
    attributes: Sequence[Attribute]
    rows: Ints
    """The similar cases, the best first."""
    further: Sequence[int] = ()
    """Less similar ones. A repair that lasts is seldom needed, so it may be only among these."""

    @property
    def check_outs(self) -> int:
        """How many of the similar cases record a check-out and no repair."""
        return sum(action.is_check_out for action in self._actions[: len(self.rows)])

    def choices(self) -> list[Step]:
        """Return a step for each repair: the commonest first, but after any that outlasts it."""
        record = track_record(self.scoring, self.rows, self.attributes)
        done = self._done_in(record)
        judged = sum(map(record.can_judge, done))
        offered = []
        for group, mask in zip(self._groups, done, strict=True):
            lasting = record.lasting(mask, judged)
            if self._similar(group) or (lasting and lasting.verdict == "longer"):
                step = replace(self._step(group), lasting=lasting, cost=record.cost(mask))
                offered.append((step, mask))
        order = record.longest_lasting_first([mask for _, mask in offered])
        return [offered[position][0] for position in order]

    def _step(self, group: Sequence[int]) -> Step:
        if similar := self._similar(group):
            reason = f"done in {len(similar)} of {len(self.rows)} similar cases"
        else:
            reason = f"done in {counted(len(group), 'less similar case')}"
        typical = self._typical(similar or group)
        case = self.scoring.snapshot.cases.ids[self._rows[typical]]
        return Step(self._actions[typical].wording, "alternative", reason, case, len(similar))

    def _similar(self, group: Sequence[int]) -> list[int]:
        return [position for position in group if position < len(self.rows)]

    @cached_property
    def _rows(self) -> list[int]:
        return list(dict.fromkeys([*self.rows.tolist(), *self.further]))

    @cached_property
    def _actions(self) -> list[Action]:
        return list(map(self._action, self._rows))

    def _action(self, row: int) -> Action:
        snapshot = self.scoring.snapshot
        steps = solution_of(snapshot, row, self.attributes)
        wording = "; ".join(steps)
        is_list = len(steps) > 1 and any(a.traits.is_many_valued for a in self.attributes)
        return Action(wording, None if is_list else _reader(snapshot).of_text(wording))

    @cached_property
    def _groups(self) -> list[list[int]]:
        """Positions in `_rows`, the largest group first. A group's first action is its leader.

        The actions that say just what was repaired lead, so that a bare "replaced gasket" joins
        the commonest kind of gasket, and does not fuse all the kinds.
        """
        repairs = [i for i, action in enumerate(self._actions) if not action.is_check_out]
        groups: list[list[int]] = []
        for position in sorted(repairs, key=lambda i: -_specificity(self._actions[i])):
            action = self._actions[position]
            fitting = (group for group in groups if self._actions[group[0]].is_same_repair(action))
            if group := max(fitting, key=len, default=None):
                group.append(position)
            else:
                groups.append([position])
        return sorted(groups, key=lambda group: (-len(self._similar(group)), min(group)))

    def _typical(self, group: Sequence[int]) -> int:
        """Return the best case among those with a group's commonest wording."""
        wordings = {i: names.fold(self._actions[i].wording) for i in group}
        uses = Counter(wordings.values())
        return min(group, key=lambda i: (-uses[wordings[i]], i))

    def _done_in(self, record: TrackRecord) -> list[Mask]:
        """Return, for each group, which of the record's cases had that repair."""
        leaders = [self._actions[group[0]] for group in self._groups]
        known = {self._actions[i]: n for n, group in enumerate(self._groups) for i in group}
        actions = list(map(self._action, record.rows.tolist()))
        for action in set(actions) - known.keys():
            fitting = (n for n, leader in enumerate(leaders) if leader.is_same_repair(action))
            known[action] = next(fitting, len(leaders))
        groups = np.array([known[action] for action in actions], np.int64)
        return [groups == n for n in range(len(leaders))]


def _specificity(action: Action) -> int:
    """Return 2 for "replaced intake gasket", 1 for "replaced gasket" and 0 for "replaced"."""
    return min(len(action.gist.target), 2) if action.gist else 0


@once_for_each
def _reader(snapshot: Snapshot) -> Gists:
    """Return a reader that knows the vocabulary in which the repairs are written."""
    recorded = snapshot.schema.with_role("solution")
    if texts := tuple(attribute.id for attribute in recorded if attribute.traits.is_free_text):
        return Gists(snapshot.cases.corpus(texts))
    of_narratives = None if recorded else timeline_of(snapshot).trouble.reader
    return of_narratives or Gists(Corpus.of([]))
