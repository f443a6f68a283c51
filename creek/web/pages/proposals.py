"""The Proposals page: what networks and miners suggest, for an expert to accept or reject."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import get_args

from nicegui import ui

from creek.cases.model.snapshot import Snapshot
from creek.core.wording import counted
from creek.editing.accepting import Review
from creek.semnet.proposals import Status
from creek.web.shell import Visit, page
from creek.web.widgets.basics import box, button, empty, fold, heading, text
from creek.web.widgets.changing import ChangeDialog
from creek.web.widgets.notices import toast
from creek.web.widgets.unfolding import unfolding
from creek.web.widgets.witnesses import witnesses

_ANY_SOURCE = ""

_LISTED = 8
"""A dialog names so many of the chosen proposals, and counts the rest."""

_FIRST_ROWS = 25
"""So many proposals are drawn at once; the rest unfold on request."""

_VERBS: dict[Status, tuple[str, ...]] = {
    "pending": ("Accept", "Reject"),
    "rejected": ("Reopen",),
    "accepted": (),
}
_AFTERWARDS = {
    "Accept": "This is one change, which Undo on the Net page takes back.",
    "Reject": "No later run proposes this again. It can be reopened.",
    "Reopen": "It goes back among the pending ones.",
}


@page("/proposals", "Proposals")
async def proposals(visit: Visit) -> None:
    """Show the queue of proposals. `?run=NAME` shows those of one source."""
    hint = (
        "What the cases suggest for the net, with the most useful for answers first. "
        "Nothing changes until an expert accepts it."
    )
    heading("Proposals", hint, 1)
    visit.explain_missing("edit")
    await Queue(visit).refresh()


class Queue:
    """The proposals at one revision, under two filters, with those that are ticked."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._snapshot = visit, visit.kb.journal.seen
        self._reviews: Sequence[Review] = ()
        self._status: Status = "pending"
        self._run = visit.query.get("run", _ANY_SOURCE)
        self._ticked: set[int] = set()
        self._root = box("stack")
        with self._root:
            if self._snapshot.schema.texts and visit.may("edit"):
                with box("cluster"):
                    self._read = button("Propose vocabulary from the narratives", self._vocabulary)
            self._filters = box("cluster proposals-filters")
            with self._filters:
                with box("segments").props("role=group aria-label=Status"):
                    self._statuses = {
                        status: text("button", "").on("click", partial(self._filter, status))
                        for status in get_args(Status)
                    }
                self._source = ui.select({_ANY_SOURCE: ""}, label="Source", value=_ANY_SOURCE)
            self._source.on_value_change(lambda: self._filter(self._status))
            self._list = box("panel proposals-list").props("tabindex=-1")

    async def refresh(self) -> None:
        """Read the latest revision, and draw it."""
        kb = self._visit.kb
        with self._root:
            # In this order: if the list is newer than the revision, a decision is refused.
            read = await self._visit.run(
                lambda: (kb.snapshot, kb.proposals.list(status=None, ranked=True)), latest="queue"
            )
            if read is None:
                return
            self._snapshot, self._reviews = read
            runs = {_ANY_SOURCE: "Any"} | {review.run: review.run for review in self._reviews}
            self._source.set_options(runs, value=self._run if self._run in runs else _ANY_SOURCE)
            self._filters.visible = bool(self._reviews)
            self._filter(self._status)

    async def _vocabulary(self) -> None:
        """File what the narratives suggest, and show it."""
        kb, author = self._visit.kb, self._visit.person.name
        self._read.props("loading")
        filed = await self._visit.write(
            "edit", lambda: kb.proposals.offer("vocabulary", kb.mining.vocabulary(), author=author)
        )
        self._read.props(remove="loading")
        if filed:
            self._status, self._run = "pending", filed[0].run
            await self.refresh()
        elif filed is not None:
            toast("The narratives suggest nothing that is not waiting, rejected or in the net.")

    def _filter(self, status: Status) -> None:
        self._status, self._run = status, self._source.value
        of_run = [review for review in self._reviews if self._run in (_ANY_SOURCE, review.run)]
        counts = Counter(review.status for review in of_run)
        for key, choice in self._statuses.items():
            choice.text = f"{key.capitalize()} ({counts[key]:,})"
            choice.props["aria-pressed"] = str(key == status).lower()
        self._listed = [review for review in of_run if review.status == status]
        self._ticked &= {review.number for review in self._listed}
        self._verbs = _VERBS[status] if self._visit.may("edit") else ()
        self._boxes: dict[int, ui.checkbox] = {}
        with self._list.clear():
            if not self._listed:
                self._nothing()
                return
            if self._verbs:
                self._toolbar()
            unfolding(self._listed, self._row, "proposals-rows", _FIRST_ROWS)

    def _nothing(self) -> None:
        if self._status != "pending":
            empty(f"No {self._status} proposals", "Those that wait for a decision are pending.")
            return
        advice = "Run a miner on the Models page and propose what it finds. It then waits here."
        with empty("No proposals are waiting", advice):
            ui.link("Go to Models", "/models")

    def _toolbar(self) -> None:
        with box("cluster proposals-toolbar"):
            self._all = ui.checkbox(f"Select all {len(self._listed):,}").props("dense")
            self._all.on("update:model-value", lambda e: self._tick(self._listed, e.args), [None])
            self._all.classes("grow")
            self._together = {
                verb: button("", partial(self._decide_chosen, verb)) for verb in self._verbs
            }
        self._tick([], True)

    @property
    def _chosen(self) -> list[Review]:
        return [review for review in self._listed if review.number in self._ticked]

    def _tick(self, some: Sequence[Review], ticked: bool) -> None:
        numbers = {review.number for review in some}
        self._ticked = self._ticked | numbers if ticked else self._ticked - numbers
        for number, tick in self._boxes.items():
            tick.value = number in self._ticked
        self._all.value = len(self._ticked) == len(self._listed)
        for verb, together in self._together.items():
            together.text = f"{verb} {len(self._ticked) or 'the'} selected"
            together.enabled = bool(self._ticked)

    def _row(self, review: Review) -> None:
        if self._verbs:
            tick = self._boxes[review.number] = ui.checkbox(value=review.number in self._ticked)
            tick.props(f"dense aria-label='Select proposal {review.number}'")
            tick.on("update:model-value", lambda e: self._tick([review], e.args), [None])
        with box("stack tight grow"):
            text("p", _headline(review), "strong")
            text("p", review.evidence)
            if review.obstacle:
                text("p", f"It cannot be accepted: {review.obstacle}", "notice warn")
            text("p", f"Proposal {review.number}, from {review.run}", "muted small")
            if len(review.steps) > 1:
                with fold(f"{counted(len(review.steps), 'change')} to the net"):
                    unfolding(review.steps, partial(text, "span"), "witnesses small")
            if review.cases:
                _cases(self._snapshot, review)
        with box("cluster proposals-verbs"):
            for verb in self._verbs:
                if not (verb == "Accept" and review.obstacle):
                    label = "Preview and accept" if verb == "Accept" else verb
                    decide = button(label, partial(self._decide, verb, [review]))
                    decide.props(f"aria-label='{label} proposal {review.number}'")

    async def _decide_chosen(self, verb: str) -> None:
        await self._decide(verb, self._chosen)

    async def _decide(self, verb: str, chosen: Sequence[Review]) -> None:
        numbers, previews = [review.number for review in chosen], verb == "Accept"
        what = f"proposal {numbers[0]}" if len(numbers) == 1 else counted(len(numbers), "proposal")
        revision = self._snapshot.revision
        dialog = ChangeDialog(self._visit, revision, f"{verb} {what}", verb, previews=previews)
        with dialog.fields, box("stack tight"):
            for review in chosen[:_LISTED]:
                text("p", _headline(review))
            if len(chosen) > _LISTED:
                text("p", f"and {len(chosen) - _LISTED:,} more")
            text("p", _AFTERWARDS[verb], "muted")
        make = partial(getattr(self._visit.kb.proposals, verb.lower()), *numbers)
        await dialog.decide(make, preview=previews)
        if await self._visit.run(lambda: self._visit.kb.revision) != revision:
            await self.refresh()
            self._list.run_method("focus", {"preventScroll": True})


def _headline(review: Review) -> str:
    """Return a proposal's title. Many steps that make no rule read best as their run put them."""
    return review.summary if review.is_rule or len(review.steps) <= 1 else review.offered_as


def _cases(snapshot: Snapshot, review: Review) -> None:
    """Draw a fold that reads the cases behind a proposal when it is first opened."""

    with fold(f"Read {counted(len(review.cases), 'case')} behind it") as folded:
        listed = ui.html(sanitize=False)
    folded.on("toggle.once", lambda: listed.set_content(witnesses(snapshot, review.cases)))
