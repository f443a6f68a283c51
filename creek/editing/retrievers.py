"""A retriever for each new snapshot, which takes over what it can from the one before."""

from dataclasses import replace

from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.cases.retrieve.retriever import Retriever
from creek.editing.journal import Journal


class Retrievers:
    """The retrievers of one journal.

    A writer's retriever is kept apart until it has committed, so that readers keep theirs.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._committed = self._ahead = Retriever(journal.seen)

    def latest(self) -> Retriever:
        """Return the retriever for the present state."""
        earlier = self._committed.models
        retriever = self.of(self._journal.latest())
        if _may_count_on(retriever.models, earlier):
            retriever.models.count_on(earlier)
        return retriever

    def of(self, snapshot: Snapshot) -> Retriever:
        """Return the retriever for a snapshot, which need not have been committed."""
        kept, ahead = self._committed, self._ahead
        if kept.snapshot is snapshot and not _is_outdated(kept):
            return kept
        nearest = ahead if ahead.snapshot.cases is snapshot.cases else kept
        retriever = nearest.following(snapshot)
        if _is_outdated(retriever):
            retriever = _relearned(snapshot)
        if snapshot is self._journal.seen:
            self._committed = retriever
        if snapshot.revision >= ahead.snapshot.revision:
            self._ahead = retriever
        return retriever


def _is_outdated(retriever: Retriever) -> bool:
    return retriever.models.snapshot.learned.is_outdated


def _relearned(snapshot: Snapshot) -> Retriever:
    """Learn again in memory. Reading never alters a file, so only its next change stores this."""
    from creek.cases.fitting.learn import learn

    return Retriever(snapshot, Models(replace(snapshot, learned=learn(snapshot))))


def _may_count_on(models: Models, earlier: Models) -> bool:
    """Return whether `models` can extend the earlier counts, as only cases were added since."""
    new, old = models.snapshot, earlier.snapshot
    grown = new.cases.extends(old.cases) and new.schema is old.schema
    return grown and earlier.is_coded and not models.is_coded
