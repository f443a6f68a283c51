"""A consultation: one question at a time, with "don't know" and a way back."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from creek.cases.answer.answer import Answer, answer
from creek.cases.consult.questions import Question
from creek.cases.query.findings import Finding, Query
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.core import names
from creek.core.errors import CreekError
from creek.warehouse.coded import ABSENT, PRESENT
from creek.warehouse.column import NOT_APPLICABLE

_YES_OR_NO = {"yes": "", "y": "", "no": "not ", "n": "not "}


@dataclass(frozen=True, eq=False)
class Dialogue:
    """Each turn gives a new dialogue, and leaves this one as it was.

    >>> import creek
    >>> start = Dialogue(creek.open("car").retriever)
    >>> later = start.state("dim-lights").skip()
    >>> later.answer.findings, later.back().back() is start
    (('lights=dim-lights',), True)
    """

    retriever: Retriever = field(repr=False)
    query: Query = field(default_factory=Query)
    k: int = 10
    previous: Dialogue | None = field(default=None, repr=False)

    @classmethod
    def start(cls, retriever: Retriever, query: Query, k: int = 10) -> Dialogue:
        """Open a dialogue with what a query states."""
        return cls(retriever, query, k)

    @cached_property
    def answer(self) -> Answer:
        """The answer to all that has been said."""
        return answer(self.retriever, self.query, self.k)

    @property
    def question(self) -> Question | None:
        """What to check next, if anything is left."""
        return next(iter(self.answer.questions), None)

    def reply(self, value: str) -> Dialogue:
        """Answer the question: with a value, or for a member of a set with yes or no.

        Any other finding is taken as `state` takes it.
        """
        snapshot, question, value = self.retriever.snapshot, self._open_question(), value.strip()
        word, at, certainty = value.partition("@")
        denial = _YES_OR_NO.get(names.fold(word))
        if question.finding and denial is not None:
            value = f"{denial}{question.finding}{at}{certainty}"
        elif snapshot.comparison(value) and "=" in value:
            return self.state(value)
        try:
            return self._with(parse_query(snapshot, [f"{question.attribute}={value}"]).findings)
        except CreekError as error:
            try:
                return self.state(value)
            except CreekError:
                raise error from None

    def state(self, *findings: str) -> Dialogue:
        """Add findings that were not asked for, written as for `ask`."""
        return self._with(parse_query(self.retriever.snapshot, findings).findings)

    def skip(self) -> Dialogue:
        """Say "don't know". The question is not asked again."""
        question = self._open_question()
        attribute = self.retriever.snapshot.attribute(question.attribute)
        subject = attribute.values[question.finding] if question.finding else attribute.id
        declined = tuple(sorted([*self.query.declined, subject]))
        return replace(self, query=replace(self.query, declined=declined), previous=self)

    def back(self) -> Dialogue:
        """The dialogue before the last turn."""
        if self.previous is None:
            raise CreekError("there is no reply to take back.")
        return self.previous

    def completions(self, start: str = "") -> list[str]:
        """The replies that begin so; if there are none, the other findings that do."""
        snapshot, question, key = self.retriever.snapshot, self.question, names.fold(start)
        replies = []
        if question and question.finding:
            replies = [PRESENT, ABSENT]
        elif question:
            replies = [*sorted(snapshot.attribute(question.attribute).values), str(NOT_APPLICABLE)]
        if found := [reply for reply in replies if names.fold(reply).startswith(key)]:
            return found
        others = []
        for attribute in snapshot.schema.matched:
            if "=" not in start:
                others += [f"{attribute.name}="]
                others += [label for label in attribute.values if snapshot.net.get(label)]
            else:
                others += [f"{attribute.name}={label}" for label in attribute.values]
        return sorted(other for other in others if names.fold(other).startswith(key))

    def _open_question(self) -> Question:
        if self.question is None:
            raise CreekError("no question is left. State a finding, or go back.")
        return self.question

    def _with(self, new: tuple[Finding, ...]) -> Dialogue:
        """A value never seen is refused here, for in a dialogue it can be typed again at once."""
        snapshot = self.retriever.snapshot
        if not new:
            raise CreekError("that states nothing. Give a value, or skip the question.")
        for finding in new:
            if finding.is_unseen:
                known = sorted(snapshot.schema[finding.attribute].values)
                raise names.unknown_name("value", finding.value, known, finding.name)
        # Parsed together, so that a contradiction is refused.
        findings = parse_query(snapshot, map(str, [*self.query.findings, *new])).findings
        return replace(self, query=replace(self.query, findings=findings), previous=self)
