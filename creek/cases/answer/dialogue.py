"""A consultation: one question at a time, with "don't know" and a way back."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from creek.cases.answer.answer import Answer
from creek.cases.answer.completion import complete
from creek.cases.answer.inquiry import Inquiry, item_of, subject_of
from creek.cases.consult.questions import Question
from creek.cases.query.findings import Query
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.core import finding_syntax, names
from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.warehouse.coded import ABSENT, PRESENT
from creek.warehouse.column import NOT_APPLICABLE

_YES_OR_NO = {"yes": PRESENT, "y": PRESENT, "no": ABSENT, "n": ABSENT}

_COMPLETIONS = 200
"""More completions than this would not fit a screen."""


@dataclass(frozen=True, eq=False)
class Dialogue:
    """The history of an `Inquiry`. Each turn gives a new dialogue, and leaves this one as it was.

    >>> import creek
    >>> start = Dialogue(creek.open("car").retriever)
    >>> later = start.state("dim-lights").skip()
    >>> later.answer.findings, later.back().back() is start
    (('lights=dim-lights',), True)
    """

    retriever: Retriever = field(repr=False)
    inquiry: Inquiry = field(default_factory=Inquiry)
    k: int = 10
    previous: Dialogue | None = field(default=None, repr=False)

    @classmethod
    def start(cls, retriever: Retriever, query: Query, k: int = 10) -> Dialogue:
        """Open a dialogue with what a query states."""
        return cls(retriever, Inquiry.of(retriever.snapshot, query), k)

    @cached_property
    def answer(self) -> Answer:
        """The answer to all that has been said."""
        return self.inquiry.answer(self.retriever, self.k)

    @property
    def question(self) -> Question | None:
        """What to check next, if anything is left."""
        return next(iter(self.answer.questions), None)

    @checked
    def reply(self, value: str) -> Dialogue:
        """Answer the question.

        Args:
            value: A value, or yes or no for a member of a set. Any other finding is taken as
                `state` takes it.
        """
        question, value = self._open_question(), value.strip()
        word, certainty = finding_syntax.split_unfinished_certainty(value)
        if question.finding and names.fold(word) in _YES_OR_NO:
            return self.state(item_of(question, _YES_OR_NO[names.fold(word)]) + certainty)
        if self.retriever.snapshot.comparison(value) and "=" in value:
            return self.state(value)
        try:
            return self.state(finding_syntax.write(question.attribute, value))
        except CreekError as error:
            try:
                return self.state(value)
            except CreekError:
                raise error from None

    def state(self, *findings: str) -> Dialogue:
        """Add findings that were not asked for.

        A value never seen is refused, and so is a contradiction: it can be typed again at once.

        Args:
            findings: Findings, written as for `ask`.
        """
        snapshot, inquiry = self.retriever.snapshot, self.inquiry
        new = parse_query(snapshot, findings).findings
        if not new:
            raise CreekError("that states nothing. Give a value, or skip the question.")
        for finding in new:
            if finding.is_unseen:
                known = sorted(snapshot.schema[finding.attribute].values)
                raise names.unknown_name("value", finding.value, known, finding.name)
            inquiry = inquiry.stating(snapshot, str(finding))
        # `stating` replaces what is contradicted. Parsing old and new together refuses it.
        parse_query(snapshot, [*self.inquiry.findings, *map(str, new)])
        return self._next_turn(inquiry)

    def skip(self) -> Dialogue:
        """Say "don't know". The question is not asked again."""
        return self._next_turn(self.inquiry.passing(subject_of(self._open_question())))

    def back(self) -> Dialogue:
        """Return the dialogue as it was before the last turn."""
        if self.previous is None:
            raise CreekError("there is no reply to take back.")
        return self.previous

    def completions(self, start: str = "") -> list[str]:
        """Return the replies that begin with `start`, or else the other findings that do."""
        key = names.fold(start)
        if replies := [reply for reply in self._replies() if names.fold(reply).startswith(key)]:
            return replies
        snapshot = self.retriever.snapshot
        spellings = set()
        for option in complete(snapshot, start, most=_COMPLETIONS).options:
            if option.sure and (option.kind == "start" or "=" in start):
                spellings.add(option.item)
            elif option.sure and snapshot.net.get(option.value):
                spellings.add(option.value)
        return sorted(spelling for spelling in spellings if names.fold(spelling).startswith(key))

    def _replies(self) -> list[str]:
        """Return every reply that the question takes by name."""
        if self.question is None:
            return []
        if self.question.finding:
            return [PRESENT, ABSENT]
        values = self.retriever.snapshot.attribute(self.question.attribute).values
        return [*sorted(values), str(NOT_APPLICABLE)]

    def _open_question(self) -> Question:
        if self.question is None:
            raise CreekError("no question is left. State a finding, or go back.")
        return self.question

    def _next_turn(self, inquiry: Inquiry) -> Dialogue:
        return replace(self, inquiry=inquiry, previous=self)
