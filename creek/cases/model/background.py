"""Background knowledge: what the cases of another base taught, without those cases."""

from __future__ import annotations

from creek.core.choices import Kind
from creek.semnet.model import Frozen, RelationKey


class BackgroundVariable(Frozen):
    """A variable of the other base's diagnostic network. Ids make it outlast any renaming.

    Its states are its `values`, or the bins between its `cuts`, or a `member`'s absence and
    presence. One more state, the last, is "does not apply".
    """

    attribute: str
    kind: Kind = "symbol"
    unit: str = ""
    values: tuple[str, ...] = ()
    cuts: tuple[float, ...] | None = None
    member: str | None = None
    parents: tuple[int, ...] = ()
    """Positions among the background's variables, with the diagnosis first."""
    counts: tuple[tuple[tuple[int, ...], ...], ...] = ()
    """Contingency tables over none of its parents, then the first, and so on.

    A table lists its cells that are not empty: the parents' states, its own state, and a count.
    """


class Background(Frozen):
    """What came along with a domain: a network as rounded counts, and which rules were mined."""

    source: str = ""
    """The name of the other base."""
    cases: int = 0
    """How many cases taught the network."""
    variables: tuple[BackgroundVariable, ...] = ()
    """The findings, and then the diagnosis. There are none if no network came along."""
    rules: tuple[RelationKey, ...] = ()
    """The rules whose stored counts are of the other base's cases."""

    @property
    def diagnoses(self) -> tuple[str, ...]:
        """The ids of the diagnoses that the network knows."""
        return self.variables[-1].values if self.variables else ()

    def knows(self, concept: str) -> bool:
        """Return whether the network has a state or a variable for a value."""
        return any(concept == v.member or concept in v.values for v in self.variables)

    def has_rule_part(self, relation: RelationKey) -> bool:
        """Return whether a relation is one of the `rules`, or a condition of one."""
        subject, type_, _ = relation
        if type_ == "requires":
            return any(rule[0] == subject for rule in self.rules)
        return relation in self.rules

    def after_merge(self, gone: str, kept: str) -> Background:
        """Return the background in which the concept `kept` has what was counted for `gone`."""

        def heir(concept: str) -> str:
            return kept if concept == gone else concept

        def following(variable: BackgroundVariable) -> BackgroundVariable:
            update = {
                "attribute": heir(variable.attribute),
                "values": tuple(map(heir, variable.values)),
                "member": variable.member and heir(variable.member),
            }
            return variable.model_copy(update=update)

        rules = tuple((heir(subject), type_, heir(to)) for subject, type_, to in self.rules)
        variables = tuple(map(following, self.variables))
        return self.model_copy(update={"variables": variables, "rules": rules})
