"""Reuse: adapt the best case's repair to the causes that are at work in the new failure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.timeline import timeline_of
from creek.cases.retrieve.ranking import Ranking
from creek.cases.retrieve.retriever import Scoring
from creek.cases.reuse.actions import Actions
from creek.cases.reuse.causes import chain, involved, observed
from creek.cases.reuse.solutions import Endings, Solution, Step, StepKind, endings, solution_of
from creek.cases.reuse.step_records import StepRecords
from creek.core.arrays import Mask
from creek.core.wording import some
from creek.semnet.frames import inherited
from creek.semnet.net import Net

KEEP = 0.3
"""The belief in a cause at which the old case's step for it stays."""

ADD = 0.5
"""The belief in a cause at which a step for it is added."""

_NEIGHBOURS = 30
"""The most cases that are consulted."""

_FURTHER = 300
"""So many are searched for a rarer repair that lasts longer."""

_NEAR = 0.6
"""Without a diagnosis, a consulted case needs this share of the best score."""

_CUSTOM = 0.75
"""A step that this share of the similar cases took is customary, whatever the net lacks."""

_WITNESSES = 3
"""Fewer cases than this make no custom."""

_SHARPNESS = 10
"""A neighbour's vote falls by a factor of e for each tenth that its score lies below the best."""

_RULED_OUT = 0.001
"""A cause with no more belief than this is absent."""


def solution(scoring: Scoring, diagnosis: str | None) -> Solution:
    """Return the repair for a diagnosis, or else for the findings, from repairs that worked."""
    snapshot = scoring.snapshot
    recorded = snapshot.schema.with_role("solution")
    if not recorded and _has_work_orders(snapshot):
        return _from_work_orders(scoring, diagnosis)
    in_steps = [a for a in recorded if _has_steps(snapshot, a) or _treats(snapshot.net, a)]
    reuse = _Reuse(scoring, diagnosis, in_steps or recorded)
    if not len(reuse.neighbours.rows):
        return _with_unclear(reuse.adapted(), reuse)
    adapted = _lasting_steps(reuse) if in_steps else _Reuse(scoring, diagnosis, []).adapted()
    if in_steps and adapted.steps:
        return adapted
    # The neighbours agree on no step, or have none: their repairs are the choices.
    actions = Actions(scoring, recorded, reuse.unopposed.rows, reuse.further())
    choices = _warned_last(actions.choices(), reuse.warnings)
    if in_steps and not choices:
        return adapted
    return Solution(
        (*adapted.steps, *choices),
        diagnosis,
        cases=len(reuse.neighbours.rows),
        warnings=reuse.warnings,
        check_outs=actions.check_outs,
    )


def _lasting_steps(reuse: _Reuse) -> Solution:
    """Adapt a repair in steps, from the cases that took no short-lived step if there are any."""
    records = StepRecords(reuse.scoring, reuse.attributes, reuse.neighbours.rows)
    if records.short_lived:
        others = replace(reuse, among=records.without_short_lived(), cautions=records.short_lived)
        reuse = others if len(others.neighbours.rows) else reuse
    return records.annotated(reuse.adapted())


def _has_work_orders(snapshot: Snapshot) -> bool:
    """Return whether the narratives are an asset's jobs, and may be quoted as its repairs."""
    texts = snapshot.schema.texts
    return bool(snapshot.schema.assets and texts) and not any(text.private for text in texts)


def _from_work_orders(scoring: Scoring, diagnosis: str | None) -> Solution:
    """Return the repairs named in the narratives of jobs on this diagnosis, or on these parts."""
    snapshot = scoring.snapshot
    trouble, texts = timeline_of(snapshot).trouble, snapshot.schema.texts
    among = trouble.names_a_repair
    if diagnosis is None:
        # The nearest jobs often name only the symptom, and others on their parts name the cure.
        nearest = _Reuse(scoring, None, texts).neighbours.rows
        among = among & np.isin(trouble.families, trouble.families[nearest])
    reuse = _Reuse(scoring, diagnosis, texts, among)
    choices = Actions(scoring, texts, reuse.neighbours.rows, reuse.further()).choices()
    return Solution(tuple(choices), diagnosis, cases=len(reuse.neighbours.rows))


def _warned_last(choices: Sequence[Step], warnings: Sequence[Step]) -> list[Step]:
    """Put the actions that failed at least as often as they worked after the others."""
    warned = {warning.step for warning in warnings}
    return sorted(choices, key=lambda choice: choice.step in warned)


def _with_unclear(adapted: Solution, reuse: _Reuse) -> Solution:
    """Where no repair is known to have worked, add those whose outcome is not understood."""
    if not len(reuse.unclear.rows):
        return adapted
    recorded = reuse.scoring.snapshot.schema.with_role("solution")
    choices = Actions(reuse.scoring, recorded, reuse.unclear.rows).choices()
    unclear = (
        replace(choice, kind="unclear", reason=f"{choice.reason}; not known to have worked")
        for choice in _warned_last(choices, adapted.warnings)
    )
    return replace(adapted, steps=(*adapted.steps, *unclear), cases=len(reuse.unclear.rows))


def _has_steps(snapshot: Snapshot, attribute: Attribute) -> bool:
    repairs = snapshot.column(attribute).values
    return attribute.traits.is_many_valued and any(len(repair) > 1 for repair in repairs)


def _treats(net: Net, attribute: Attribute) -> bool:
    linked = filter(net.links, attribute.values.values())
    return any(inherited(net, step, "treats") for step in linked)


@dataclass(frozen=True, eq=False)
class _Reuse:
    """One adaptation. Steps go by the cases' spelling, and causes by their concept's id."""

    scoring: Scoring
    diagnosis: str | None
    attributes: Sequence[Attribute]
    among: Mask | None = None
    """The cases whose repairs may be drawn on; `None` is all."""
    cautions: tuple[Step, ...] = ()
    """Steps to warn of, besides those that failed."""

    def adapted(self) -> Solution:
        """Keep or drop each step of the best case's repair, then add the steps that it lacks."""
        case, old = next(iter(self._repairs.items()), (None, ()))
        steps = [self._step(step, "kept") for step in old if self._stays(step)]
        dropped = [
            self._dropped(step, case) for step in dict.fromkeys(old) if not self._stays(step)
        ]
        candidates = dict.fromkeys([*self._support, *self._remedies])
        replaced = set[str]()
        for step in [step for step in candidates if step not in old and self._is_needed(step)]:
            new = self._step(step, "added")
            rivals = (d.step for d in dropped if d.step not in replaced)
            if rival := next((other for other in rivals if self._stands_in(step, other)), None):
                replaced.add(rival)
                new = replace(new, kind="substituted", reason=f"{new.reason}; in place of {rival}")
            steps.insert(self._place(step, [other.step for other in steps]), new)
        return Solution(
            steps=tuple(steps),
            diagnosis=self.diagnosis,
            case=case,
            cases=len(self._repairs),
            dropped=tuple(dropped),
            warnings=self.warnings,
        )

    @cached_property
    def neighbours(self) -> Ranking:
        """The similar cases with this diagnosis whose repair worked."""
        return self._nearest(self._usable)

    @cached_property
    def unclear(self) -> Ranking:
        """The similar cases with this diagnosis whose outcome is not understood."""
        return self._nearest(self._endings.unclear)

    @cached_property
    def unopposed(self) -> Ranking:
        """The neighbours with no step that the net speaks against."""
        near = self.neighbours
        fit = np.array([not any(map(self._opposed, steps)) for steps in self._repairs.values()])
        return near._replace(rows=near.rows[fit], scores=near.scores[fit])

    def further(self) -> list[int]:
        """Return a wider circle of unopposed cases, if the base can say which repairs lasted."""
        snapshot = self.scoring.snapshot
        if not (snapshot.schema.assets and snapshot.schema.date):
            return []
        wider = self._nearest(self._usable, _FURTHER)
        repairs = zip(wider.rows.tolist(), self._repairs_of(wider).values(), strict=True)
        return [row for row, steps in repairs if not any(map(self._opposed, steps))]

    @cached_property
    def warnings(self) -> tuple[Step, ...]:
        """The steps to beware of."""
        failed = self._failed_steps()
        named = {warning.step for warning in failed}
        return *failed, *(caution for caution in self.cautions if caution.step not in named)

    def _failed_steps(self) -> tuple[Step, ...]:
        """Return the steps of similar failed cases that failed at least as often as they worked."""
        failures = self._repairs_of(self._nearest(self._endings.failed))
        if not failures:
            return ()
        successes = self._repairs_of(self._nearest(self._endings.proven))
        worked, balance = _tally(successes), self._balance()
        warnings = []
        for step, times in _tally(failures).most_common():
            if times < worked[step] or balance[step] > 0:
                continue
            cases = [case for case, steps in failures.items() if step in steps]
            reason = f"failed in {some(cases, 1)}"
            usual = worked.most_common(1)[0][0] if worked[step] else step
            if all(usual not in failures[case] for case in cases):
                reason += f", without {usual}"
            if successes:
                reason += f"; worked in {worked[step] or 'none'} of {len(successes)}"
            warnings.append(Step(step, "failed", reason, cases[0], times))
        return tuple(sorted(warnings, key=lambda step: worked[step.step] - step.support))

    def _balance(self) -> Counter[str]:
        """Return each step's successes less its failures, among the nearest cases of either kind.

        The nearest failures and the nearest successes are each cut off at the same number, so
        those two lists alone would make a step that fails one time in ten look like an even bet.
        """
        snapshot, proven = self.scoring.snapshot, self._endings.proven
        balance = Counter[str]()
        for row in self._nearest(proven | self._endings.failed, 2 * _NEIGHBOURS).rows.tolist():
            for step in set(solution_of(snapshot, row, self.attributes)):
                balance[step] += 1 if proven[row] else -1
        return balance

    def _stays(self, step: str) -> bool:
        """Return whether a step of the old repair is kept."""
        if self._harms(step):
            return False
        if self._treated(step):
            return self._cause(step)[1] >= KEEP or self._is_customary(step)
        return len(self._repairs) <= _WITNESSES or self._share(step) >= 1 - _CUSTOM

    def _opposed(self, step: str) -> bool:
        """Return whether the net speaks against a step, and not just its rarity."""
        return bool(self._harms(step) or self._treated(step)) and not self._stays(step)

    def _is_needed(self, step: str) -> bool:
        """Return whether a step that the old repair lacks is added."""
        warned = any(warning.step == step for warning in self.warnings)
        by_cause = step in self._remedies and self._cause(step)[1] >= ADD
        return ((by_cause and not warned) or self._is_customary(step)) and not self._harms(step)

    def _is_customary(self, step: str) -> bool:
        """Return whether most similar cases took a step, and its cause is not ruled out."""
        seen = [self._seen.get(cause, 1) for cause in self._treated(step)]
        usual = self._support[step] >= _WITNESSES and self._share(step) >= _CUSTOM
        return usual and max(seen, default=1) > _RULED_OUT

    def _share(self, step: str) -> float:
        """Return the share of the similar cases that took a step; the nearer count for more."""
        weights = np.exp(_SHARPNESS * (self.neighbours.scores - self.neighbours.scores[0]))
        return float(np.average([step in steps for steps in self._repairs.values()], None, weights))

    def _step(self, step: str, kind: StepKind) -> Step:
        cause, belief = self._cause(step)
        if belief < KEEP:
            reason = f"done in {self._support[step]} of {len(self._repairs)} similar cases"
        elif cause in self._failure or self._seen.get(cause) == 1:
            reason = f"treats {self._name(cause)}"
        else:
            reason = f"treats {self._name(cause)}, {min(belief, 0.99):.0%} likely here"
        cases = (case for case, steps in self._repairs.items() if step in steps)
        case = next(cases, None) or next(iter(self._uses(step)), None)
        return Step(step, kind, reason, case, self._support[step])

    def _dropped(self, step: str, case: str | None) -> Step:
        cause, support = self._cause(step)[0], self._support[step]
        if harmed := self._harms(step):
            reason = f"aggravates {self._name(harmed[0])}"
        elif not cause:
            reason = f"done in only {support} of {len(self._repairs)} similar cases"
        elif cause in self._seen and cause not in self._stated:
            reason = f"treats {self._name(cause)}, another diagnosis"
        elif self._seen.get(cause, 1) <= _RULED_OUT:
            reason = f"treats {self._name(cause)}, absent here"
        else:
            reason = f"treats {self._name(cause)}, unlikely here"
        return Step(step, "dropped", reason, case, support)

    def _cause(self, step: str) -> tuple[str, float]:
        """Return the likeliest of the things that a step treats, and the belief in it."""
        beliefs = {c: self._involved.get(c, self._seen.get(c, 0.0)) for c in self._treated(step)}

        def rank(cause: str) -> tuple[float, bool, bool]:
            return beliefs[cause], cause in self._failure, cause in self._involved

        best = max(sorted(beliefs), key=rank, default="")
        return best, beliefs.get(best, 0.0)

    def _harms(self, step: str) -> list[str]:
        return [cause for cause in self._acts_on(step, "aggravates") if cause in self._failure]

    def _treated(self, step: str) -> list[str]:
        return self._acts_on(step, "treats")

    def _acts_on(self, step: str, relation: str) -> list[str]:
        """Return what the net relates a step to, and all kinds of that."""
        net = self.scoring.snapshot.net
        own = (a.values[step] for a in self.attributes if step in a.values)
        concept = self._remedies.get(step) or next(own, "")
        causes = inherited(net, concept, relation) if net.links(concept) else {}
        return [kind for cause in causes for kind in (cause, *net.descendants(cause))]

    def _stands_in(self, new: str, old: str) -> bool:
        """Return whether two steps treat rival causes of one effect."""
        net = self.scoring.snapshot.net
        first, second = (net.related(self._cause(step)[0], "causes") for step in (new, old))
        return not first.keys().isdisjoint(second)

    def _place(self, step: str, steps: list[str]) -> int:
        """Return the latest position that goes against the fewest orders that cases show."""
        lead = Counter[str]()
        for repair in self._uses(step).values():
            lead.update(repair[: repair.index(step)])
            lead.subtract(repair[repair.index(step) + 1 :])
        agreement = np.cumsum([0, *(np.sign(lead[other]) for other in steps)])
        return len(steps) - int(agreement[::-1].argmax())

    def _uses(self, step: str) -> dict[str, tuple[str, ...]]:
        """Return the best repairs that worked and have a step, whatever their diagnosis."""
        snapshot = self.scoring.snapshot
        has = np.zeros(len(snapshot.cases), np.bool_)
        for column in map(snapshot.column, self.attributes):
            if step in column.members.position:
                by_value = column.members.best(column.members.among([step]))
                has |= column.by_row(by_value, False, False)
        return self._repairs_of(self.scoring.best(_NEIGHBOURS, has & self._endings.usable))

    def _nearest(self, among: Mask, most: int = _NEIGHBOURS) -> Ranking:
        """Return the best of these cases that have the diagnosis; without one, the near ones."""
        snapshot = self.scoring.snapshot
        if self.diagnosis and snapshot.schema.diagnosis:
            return self.scoring.best(most, among & snapshot.causes.having(self.diagnosis))
        ranking = self.scoring.best(most, among)
        near = ranking.scores > _NEAR * ranking.scores.max(initial=0)
        return ranking._replace(rows=ranking.rows[near], scores=ranking.scores[near])

    def _repairs_of(self, ranking: Ranking) -> dict[str, tuple[str, ...]]:
        snapshot, rows = self.scoring.snapshot, ranking.rows.tolist()
        return {snapshot.cases.ids[r]: solution_of(snapshot, r, self.attributes) for r in rows}

    def _name(self, concept: str) -> str:
        snapshot = self.scoring.snapshot
        bound = snapshot.schema.bindings.get(concept)
        is_diagnosis = bound and bound.attribute.role == "diagnosis"
        return bound.label if bound and is_diagnosis else snapshot.net.name(concept)

    @cached_property
    def _endings(self) -> Endings:
        return endings(self.scoring.snapshot, self.attributes)

    @property
    def _usable(self) -> Mask:
        return self._endings.usable if self.among is None else self._endings.usable & self.among

    @cached_property
    def _repairs(self) -> dict[str, tuple[str, ...]]:
        return self._repairs_of(self.neighbours)

    @cached_property
    def _support(self) -> Counter[str]:
        return _tally(self._repairs)

    @cached_property
    def _failure(self) -> list[str]:
        """The diagnosis and its classes; without one, what is stated."""
        snapshot = self.scoring.snapshot
        if self.diagnosis and snapshot.schema.diagnosis:
            recorded = [c for one in snapshot.causes.of(self.diagnosis) for c in one.concepts[::-1]]
            return [c for own in recorded for c in (own, *snapshot.net.ancestors(own))]
        return [concept for concept, belief in self._stated.items() if belief >= ADD]

    @cached_property
    def _stated(self) -> dict[str, float]:
        scoring = self.scoring
        return observed(scoring.snapshot, [*scoring.recognised, *scoring.query.findings])

    @cached_property
    def _seen(self) -> dict[str, float]:
        """What is stated, on the supposition that this diagnosis is the right one."""
        net, diagnosis = self.scoring.snapshot.net, self.scoring.snapshot.schema.diagnosis
        if not (diagnosis and self.diagnosis):
            return self._stated
        # Another diagnosis may be a cause or an effect of this one; the rest are its rivals.
        kin = {c for label in ("causes", "caused-by") for c in chain(net, self._failure, label)}
        rivals = dict.fromkeys(set(diagnosis.values.values()) - kin, 0.0)
        return rivals | self._stated | dict.fromkeys(self._failure, 1.0)

    @cached_property
    def _involved(self) -> dict[str, float]:
        return involved(self.scoring.snapshot.net, self._seen, self._failure)

    @cached_property
    def _remedies(self) -> dict[str, str]:
        """The steps that treat something at work here, each with its concept."""
        return dict(self._treating()) if self.scoring.snapshot.net.relations else {}

    def _treating(self) -> Iterator[tuple[str, str]]:
        snapshot = self.scoring.snapshot
        for cause in filter(snapshot.net.links, self._involved):
            for concept in inherited(snapshot.net, cause, "treated-by"):
                bound = snapshot.schema.bindings.get(concept)
                yield bound.label if bound else snapshot.net.name(concept), concept


def _tally(repairs: dict[str, tuple[str, ...]]) -> Counter[str]:
    """Count the repairs that have each step."""
    return Counter(step for steps in repairs.values() for step in dict.fromkeys(steps))
