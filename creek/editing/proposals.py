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
from creek.core.errors import CreekError, UnknownNameError
from creek.core.wording import counted, some
from creek.editing import accepting
from creek.editing.accepting import Review
from creek.editing.change import Change
from creek.editing.checks import clean_name
from creek.editing.editor import EditOptions, Editor
from creek.editing.journal import Journal
from creek.editing.preview import Preview, preview
from creek.semnet.net import numbered
from creek.semnet.proposals import Proposal, Status
from creek.store.history import Entry


class Proposals:
    """The proposals of one knowledge base: `kb.proposals`. They go by number, or by run."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def offer(
        self, run: str, proposals: Iterable[Proposal], *, author: str = ""
    ) -> tuple[Proposal, ...]:
        """Store and return those that are new: not rejected, pending or true already."""
        run, proposals = clean_name(run), list(proposals)
        with self._journal.writing() as snapshot:
            stored = snapshot.proposals.values()
            runs = {names.fold(proposal.run) for proposal in stored}
            run = next(name for name in numbered(run) if names.fold(name) not in runs)
            known = {proposal.gist for proposal in stored if proposal.status != "accepted"}
            first, new = max(snapshot.proposals, default=0) + 1, list[Proposal]()
            for proposal in proposals:
                if proposal.gist not in known and not accepting.holds(snapshot, proposal):
                    known.add(proposal.gist)
                    marks = {"number": first + len(new), "run": run, "status": "pending"}
                    new.append(proposal.model_copy(update=marks))
            if new:
                summary = f"offered {counted(len(new), 'proposal')} as run {run}"
                self._journal.review(_storing(summary, snapshot, new), author=author)
        return tuple(new)

    def list(self, *, run: str | None = None, status: str | None = "pending") -> tuple[Review, ...]:
        """Proposals under today's names, in order. A `status` of `None` lists them all."""
        snapshot = self._journal.latest()
        status = status and names.find("status", status, get_args(Status))
        found = (p for p in _of_run(snapshot, run) if status in (None, p.status))
        return tuple(accepting.review(snapshot, proposal) for proposal in found)

    def __getitem__(self, number: int) -> Review:
        snapshot = self._journal.latest()
        return accepting.review(snapshot, _numbered(snapshot, number))

    def preview(self, *numbers: int, run: str | None = None) -> Preview:
        """What accepting these would do to answers."""
        snapshot = self._journal.latest()
        return preview(snapshot, accepting.accept(snapshot, _chosen(snapshot, numbers, run)))

    def accept(
        self, *numbers: int, run: str | None = None, **making: Unpack[EditOptions]
    ) -> Entry | Preview:
        """Carry these out, or all that are pending in a run, as one change."""
        return Editor(self._journal).make(
            lambda snapshot: accepting.accept(snapshot, _chosen(snapshot, numbers, run)), **making
        )

    def reject(
        self,
        *numbers: int,
        run: str | None = None,
        author: str = "",
        reason: str = "",
        revision: int | None = None,
    ) -> Entry:
        """Turn these down, or all that are pending in a run. No later run brings them back."""
        with self._journal.editing(revision) as snapshot:
            change = _marking("rejected", snapshot, _chosen(snapshot, numbers, run), "rejected")
            return self._journal.review(change, author=author, reason=reason)

    def reopen(
        self,
        *numbers: int,
        run: str | None = None,
        author: str = "",
        reason: str = "",
        revision: int | None = None,
    ) -> Entry:
        """Take a rejection back."""
        with self._journal.editing(revision) as snapshot:
            chosen = _chosen(snapshot, numbers, run, "rejected")
            change = _marking("reopened", snapshot, chosen, "pending")
            return self._journal.review(change, author=author, reason=reason)


def _marking(verb: str, snapshot: Snapshot, chosen: list[Proposal], status: Status) -> Change:
    summary = f"{verb} proposal{'s' * (len(chosen) > 1)} {some([str(p.number) for p in chosen])}"
    return _storing(summary, snapshot, [p.model_copy(update={"status": status}) for p in chosen])


def _storing(summary: str, snapshot: Snapshot, proposals: list[Proposal]) -> Change:
    stored = {**snapshot.proposals, **{proposal.number: proposal for proposal in proposals}}
    return Change.of(summary, snapshot, replace(snapshot, proposals=stored))


def _numbered(snapshot: Snapshot, number: int) -> Proposal:
    if number not in snapshot.proposals:
        raise UnknownNameError(
            f"no proposal {number!r} in {snapshot.name}. `creek proposals list` has their numbers."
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
    if bool(numbers) == (run is not None):
        raise CreekError("give the numbers of some proposals, or else a run.")
    if run is not None:
        if chosen := [p for p in _of_run(snapshot, run) if p.status == status]:
            return chosen
        raise CreekError(f"the run {run} has no {status} proposal.")
    chosen = [_numbered(snapshot, number) for number in dict.fromkeys(numbers)]
    for proposal in chosen:
        if proposal.status != status:
            remedy = {"accepted": "`creek undo`", "rejected": "`creek proposals reopen`"}
            hint = f" {remedy[proposal.status]} takes that back." if status == "pending" else ""
            raise CreekError(f"proposal {proposal.number} is {proposal.status}.{hint}")
    return chosen
