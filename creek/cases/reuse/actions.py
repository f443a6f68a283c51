"""Where records hold an action and no steps: the neighbours' actions, one line for each repair."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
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

    @property
    def check_outs(self) -> int:
        """How many of the cases record a check-out and no repair."""
        return sum(action.is_check_out for action in self._actions)

    def choices(self) -> list[Step]:
        """Return a step for each repair: the commonest first, but after any that outlasts it."""
        record = track_record(self.scoring, self.rows, self.attributes)
        done = self._done_in(record)
        judged = sum(map(record.can_judge, done))
        steps = []
        for group, mask in zip(self._groups, done, strict=True):
            typical = self._typical(group)
            steps.append(
                Step(
                    self._actions[typical].wording,
                    "alternative",
                    f"done in {len(group)} of {len(self.rows)} similar cases",
                    self.scoring.snapshot.cases.ids[self.rows[typical]],
                    len(group),
                    record.lasting(mask, judged),
                    record.cost(mask),
                )
            )
        return [steps[position] for position in record.longest_lasting_first(done)]

    @cached_property
    def _actions(self) -> list[Action]:
        return list(map(self._action, self.rows.tolist()))

    def _action(self, row: int) -> Action:
        snapshot = self.scoring.snapshot
        steps = solution_of(snapshot, row, self.attributes)
        wording = "; ".join(steps)
        is_list = len(steps) > 1 and any(a.traits.is_many_valued for a in self.attributes)
        return Action(wording, None if is_list else _reader(snapshot).of_text(wording))

    @cached_property
    def _groups(self) -> list[list[int]]:
        """Positions in `rows`, the largest group first. A group's first action is its leader.

        The actions that say just what was repaired lead, so that a bare "replaced gasket" joins
        the commonest kind of gasket, and does not fuse all the kinds.
        """
        repairs = [i for i, action in enumerate(self._actions) if not action.is_check_out]
        groups: list[list[int]] = []
        for position in sorted(repairs, key=lambda i: not _is_specific(self._actions[i])):
            action = self._actions[position]
            fitting = (group for group in groups if self._actions[group[0]].is_same_repair(action))
            if group := max(fitting, key=len, default=None):
                group.append(position)
            else:
                groups.append([position])
        return sorted(groups, key=lambda group: (-len(group), min(group)))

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


def _is_specific(action: Action) -> bool:
    return action.gist is not None and len(action.gist.target) > 1


@once_for_each
def _reader(snapshot: Snapshot) -> Gists:
    """Return a reader that knows the vocabulary in which the repairs are written."""
    recorded = snapshot.schema.with_role("solution")
    if texts := tuple(attribute.id for attribute in recorded if attribute.traits.is_free_text):
        return Gists(snapshot.cases.corpus(texts))
    of_narratives = None if recorded else timeline_of(snapshot).trouble.reader
    return of_narratives or Gists(Corpus.of([]))
