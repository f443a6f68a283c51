"""Proposals wait for an expert, who previews, accepts or rejects them.

Accepting is a change like any other. Offering, rejecting and reopening change no knowledge, so
undo passes over them, and a rejected proposal stays rejected however far back one goes.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack, get_args

from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.arguments import checked
from creek.core.errors import CreekError, UnknownNameError
from creek.core.messages import Operation, Phrase
from creek.core.wording import counted, some
from creek.discovery.worth import appraised
from creek.editing import accepting
from creek.editing.accepting import Review
from creek.editing.change import Change
from creek.editing.checks import clean_name
from creek.editing.editor import Editor
from creek.editing.fields import EditOptions, ReviewOptions
from creek.editing.journal import Journal
from creek.editing.preview import Preview, preview
from creek.semnet.net import numbered
from creek.semnet.proposals import Proposal, Status
from creek.store.history import Entry


class Proposals:
    """The proposals of one knowledge base: `kb.proposals`. They go by number, or by run."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    @checked
    def offer(
        self, run: str, proposals: Iterable[Proposal], *, author: str = ""
    ) -> tuple[Proposal, ...]:
        """Store proposals for review, and return those that were new.

        One that is pending, was rejected or holds already is dropped.

        Args:
            run: A name for the batch. If it is taken, a number is added to it.
            proposals: What a network or a miner suggests.
            author: Who offers them. By default it is your login name.
        """
        run, proposals = clean_name(run), list(proposals)
        with self._journal.writing() as snapshot:
            stored = snapshot.proposals.values()
            runs = {names.fold(proposal.run) for proposal in stored}
            run = next(name for name in numbered(run) if names.fold(name) not in runs)
            known = {proposal.gist for proposal in stored if proposal.status != "accepted"}
            first, new = max(snapshot.proposals, default=0) + 1, list[Proposal]()
            for proposal in appraised(snapshot, proposals):
                if proposal.gist not in known and not accepting.holds(snapshot, proposal):
                    known.add(proposal.gist)
                    marks = {"number": first + len(new), "run": run, "status": "pending"}
                    new.append(proposal.model_copy(update=marks))
            if new:
                summary = f"offered {counted(len(new), 'proposal')} as run {run}"
                self._journal.review(_storing(summary, snapshot, new), author=author)
        return tuple(new)

    @checked
    def list(
        self, *, run: str | None = None, status: str | None = "pending", ranked: bool = False
    ) -> tuple[Review, ...]:
        """Return proposals in the order of their numbers, with the concepts' present names.

        Args:
            run: List only those of this run.
            status: "pending", "accepted" or "rejected"; `None` lists them all.
            ranked: Put first those that would do most for answers, by their `worth`.
        """
        snapshot = self._journal.latest()
        status = status and names.find("status", status, get_args(Status))
        found = [p for p in _of_run(snapshot, run) if status in (None, p.status)]
        if ranked:
            found.sort(key=lambda proposal: -proposal.worth)
        return tuple(accepting.review(snapshot, proposal) for proposal in found)

    def __getitem__(self, number: int) -> Review:
        snapshot = self._journal.latest()
        return accepting.review(snapshot, _numbered(snapshot, number))

    @checked
    def preview(self, *numbers: int, run: str | None = None) -> Preview:
        """Measure what accepting proposals would do to answers. Nothing is written.

        Args:
            numbers: The numbers of the proposals.
            run: In place of numbers, all the pending proposals of this run.
        """
        snapshot = self._journal.latest()
        return preview(snapshot, accepting.accept(snapshot, _chosen(snapshot, numbers, run)))

    @checked
    def accept(
        self, *numbers: int, run: str | None = None, **options: Unpack[EditOptions]
    ) -> Entry | Preview:
        """Carry proposals out, as one change that can be undone.

        Args:
            numbers: The numbers of the proposals.
            run: In place of numbers, all the pending proposals of this run.
        """
        return Editor(self._journal).make(
            lambda snapshot: accepting.accept(snapshot, _chosen(snapshot, numbers, run)), **options
        )

    @checked
    def reject(
        self, *numbers: int, run: str | None = None, **options: Unpack[ReviewOptions]
    ) -> Entry:
        """Turn proposals down. No later run brings them back.

        Args:
            numbers: The numbers of the proposals.
            run: In place of numbers, all the pending proposals of this run.
        """
        return self._decide("rejected", numbers, run, "pending", "rejected", **options)

    @checked
    def reopen(
        self, *numbers: int, run: str | None = None, **options: Unpack[ReviewOptions]
    ) -> Entry:
        """Make rejected proposals pending again.

        Args:
            numbers: The numbers of the proposals.
            run: In place of numbers, all the rejected proposals of this run.
        """
        return self._decide("reopened", numbers, run, "rejected", "pending", **options)

    def _decide(
        self,
        verb: str,
        numbers: tuple[int, ...],
        run: str | None,
        old: Status,
        new: Status,
        *,
        author: str = "",
        reason: str = "",
        revision: int | None = None,
    ) -> Entry:
        """Move the chosen proposals from one status to another, without changing the net."""

        def deciding(snapshot: Snapshot) -> Change:
            chosen = _chosen(snapshot, numbers, run, old)
            noun = "proposals" if len(chosen) > 1 else "proposal"
            summary = f"{verb} {noun} {some([str(proposal.number) for proposal in chosen])}"
            marked = [proposal.model_copy(update={"status": new}) for proposal in chosen]
            return _storing(summary, snapshot, marked)

        with self._journal.rebasing(deciding, revision) as (_, change):
            return self._journal.review(change, author=author, reason=reason)


def _storing(summary: str, snapshot: Snapshot, proposals: list[Proposal]) -> Change:
    stored = {**snapshot.proposals, **{proposal.number: proposal for proposal in proposals}}
    return Change.of(summary, snapshot, replace(snapshot, proposals=stored))


def _numbered(snapshot: Snapshot, number: int) -> Proposal:
    if number not in snapshot.proposals:
        raise UnknownNameError(
            f"no proposal {number!r} in {snapshot.name}.",
            Phrase("{} has their numbers.", Operation("proposals.list")),
        )
    return snapshot.proposals[number]


def _of_run(snapshot: Snapshot, run: str | None) -> list[Proposal]:
    proposals = [proposal for _, proposal in sorted(snapshot.proposals.items())]
    if run is not None:
        run = names.find("run", run, dict.fromkeys(p.run for p in proposals), snapshot.name)
    return [proposal for proposal in proposals if run in (None, proposal.run)]


def _chosen(
    snapshot: Snapshot, numbers: tuple[int, ...], run: str | None, status: Status = "pending"
) -> list[Proposal]:
    """Return the proposals picked by number or by run. Each must have this status."""
    if bool(numbers) == (run is not None):
        raise CreekError("give the numbers of some proposals, or else a run.")
    if run is not None:
        if chosen := [p for p in _of_run(snapshot, run) if p.status == status]:
            return chosen
        raise CreekError(f"the run {run} has no {status} proposal.")
    chosen = [_numbered(snapshot, number) for number in dict.fromkeys(numbers)]
    for proposal in chosen:
        if proposal.status == status:
            continue
        cause = f"proposal {proposal.number} is {proposal.status}."
        if status != "pending":
            raise CreekError(cause)
        reversal = Operation("undo" if proposal.status == "accepted" else "proposals.reopen")
        raise CreekError(cause, Phrase("{} takes that back.", reversal))
    return chosen
