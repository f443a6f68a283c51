"""The controller: a thin facade over the parts. Heavy parts are imported when first used."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from creek.cases.answer.answer import Answer, answer, answers
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.view import Cases
from creek.cases.query.parsing import Stated, parse_query
from creek.cases.retrieve.local_similarity import SimilarityFunction
from creek.cases.retrieve.retriever import Retriever
from creek.cases.retrieve.signals.custom import Customisation, CustomSignal
from creek.editing.journal import Journal
from creek.editing.retrievers import Retrievers
from creek.inspection.info import Info, info
from creek.interchange.inputs import refuse_own_input
from creek.semnet.frames import Frame, frame
from creek.store.history import Entry
from creek.warehouse.options import ReadOptions

if TYPE_CHECKING:
    import rdflib

    from creek.bn_bridge.validation.report import Validation
    from creek.cases.answer.dialogue import Dialogue
    from creek.cases.answer.replay import Replay
    from creek.cases.consult.questions import Question
    from creek.cases.retain.drift import Drift
    from creek.cases.retain.receipt import Receipt
    from creek.discovery.mining import Mining
    from creek.discovery.networks import Networks
    from creek.editing.editor import Editor
    from creek.editing.ingest.sync import Synced
    from creek.editing.preview import Preview
    from creek.editing.proposals import Proposals
    from creek.inspection.audit import Audit
    from creek.inspection.check import Check
    from creek.inspection.explain import Explanation
    from creek.interchange.sparql import Rows

StrPath = str | os.PathLike[str]


class KnowledgeBase:
    """A net, its cases, what was learned from them, and their history.

    Get one from `creek.build`, `creek.open` or `creek.init`. Threads may share it.
    """

    def __init__(
        self, journal: Journal, notes: Sequence[str] = (), origin: Path | None = None
    ) -> None:
        self.journal = journal
        self._origin = origin and origin.absolute()
        self.notes = tuple(notes)
        """After `build`: what the reader did with the file that you should know of."""
        self._retrievers = Retrievers(journal)

    def __repr__(self) -> str:
        return f"<KnowledgeBase {self.info()}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file. Every change is already in it."""
        self.journal.database.close()

    @property
    def snapshot(self) -> Snapshot:
        """The present state, which no later change alters."""
        return self.journal.latest()

    @property
    def revision(self) -> int:
        """How many changes have been made."""
        return self.snapshot.revision

    @property
    def retriever(self) -> Retriever:
        """What answers queries on the present state."""
        return self._retrievers.latest()

    @property
    def cases(self) -> Cases:
        """The cases by id."""
        return Cases(self.snapshot)

    def info(self) -> Info:
        """Its size, its attributes, and the columns that were left out, with the reasons."""
        return info(self.snapshot)

    def ask(
        self,
        findings: Stated = None,
        text: str | None = None,
        k: int = 10,
        where: Stated = None,
        *,
        similarities: Mapping[str, SimilarityFunction] | None = None,
        signals: Sequence[CustomSignal] = (),
    ) -> Answer:
        """Find the past cases most like a new failure, and its likely diagnoses.

        Args:
            findings: A dict of attributes and values, or a list such as `["leak", "depth>300"]`.
            text: The failure in your own words.
            k: How many cases to return.
            where: Limits on the cases that are searched, written like `findings`.
            similarities: By attribute, your own function of the stated and the stored value,
                which returns their similarity from 0 to 1.
            signals: Terms of your own in each case's score.
        """
        retriever = self._customised(similarities, signals)
        return answer(retriever, parse_query(retriever.snapshot, findings, text, where), k)

    def ask_many(
        self,
        queries: Any,
        k: int = 10,
        where: Stated = None,
        *,
        similarities: Mapping[str, SimilarityFunction] | None = None,
        signals: Sequence[CustomSignal] = (),
        **reading: Any,
    ) -> list[Answer]:
        """`ask` each row of a DataFrame or a file. `reading` is as for `build`."""
        from creek.cases.query.batch import read_queries

        retriever = self._customised(similarities, signals)
        parsed = read_queries(retriever.snapshot, queries, ReadOptions(**reading), where)
        return answers(retriever, parsed, k)

    def _customised(
        self, similarities: Mapping[str, SimilarityFunction] | None, signals: Sequence[CustomSignal]
    ) -> Retriever:
        retriever = self.retriever
        return retriever.customised(Customisation.of(retriever.snapshot, similarities, signals))

    def questions(
        self, findings: Stated = None, text: str | None = None, where: Stated = None, n: int = 10
    ) -> tuple[Question, ...]:
        """What to check next, the best first. A key that is given is never asked again."""
        from creek.cases.consult.questions import questions

        retriever = self.retriever
        return questions(retriever.score(parse_query(retriever.snapshot, findings, text, where)), n)

    def dialogue(
        self, findings: Stated = None, text: str | None = None, where: Stated = None, k: int = 10
    ) -> Dialogue:
        """A query that grows one reply at a time, and can go back."""
        from creek.cases.answer.dialogue import Dialogue

        retriever = self.retriever
        return Dialogue(retriever, parse_query(retriever.snapshot, findings, text, where), k)

    def replay(self, report: StrPath) -> Replay:
        """Ask a saved report's query of today's knowledge, and say what has changed."""
        from creek.cases.answer.replay import replay

        return replay(self.retriever, Path(report))

    def retain(self, source: Any, **options: Any) -> Receipt:
        """Store a new case, or a file or DataFrame of them. With a diagnosis, it is confirmed."""
        from creek.editing.ingest.retain import retain

        return retain(self.journal, self._retrievers, source, **options)

    def sync(self, source: Any = None, **options: Any) -> Synced:
        """Bring in the new and changed rows of a source, by default the one last used."""
        from creek.editing.ingest.sync import sync

        return sync(self.journal, self._retrievers, source, **options)

    def drift(self) -> Drift:
        """Whether the recently retained cases differ from the older ones, and where."""
        from creek.editing.ingest.retain import present_drift

        return present_drift(self.journal, self.retriever)

    def audit(self, **options: Any) -> Audit:
        """Redundant and pivotal cases, likely wrong diagnoses, outliers and thin regions."""
        from creek.inspection.audit import audit

        return audit(self.retriever, **options)

    def explain(self, first: str, second: str) -> Explanation:
        """Why two findings, concepts or attributes are alike."""
        from creek.inspection.explain import explain

        return explain(self.retriever, first, second)

    def frame(self, concept: str) -> Frame:
        """A concept with its own and inherited relations."""
        snapshot = self.snapshot
        return frame(snapshot.net, snapshot.concept(concept))

    def check(self) -> Check:
        """Every fault in the net and the attributes."""
        from creek.inspection.check import check

        return check(self.snapshot)

    @property
    def networks(self) -> Networks:
        """The Bayesian side: networks, similarity matrices, validation and what they suggest."""
        from creek.discovery.networks import Networks

        return Networks(self.retriever)

    @property
    def mining(self) -> Mining:
        """Reducts and rules from the cases, and the proposals that they make."""
        from creek.discovery.mining import Mining

        return Mining(self.snapshot)

    def weigh_by_reducts(self, **making: Any) -> Entry | Preview:
        """Give each case relevance factors that favour its own reduct, unless it has some."""
        from creek.editing.cases import weigh_by_reducts

        return self.edit.make(weigh_by_reducts, **making)

    def validate(self, **options: Any) -> Validation:
        """The expert's net against the cases."""
        return self.networks.validate(**options)

    @property
    def edit(self) -> Editor:
        """Changes to the net, the attributes and the cases."""
        from creek.editing.editor import Editor

        return Editor(self.journal)

    @property
    def proposals(self) -> Proposals:
        """What networks and miners suggest, for an expert to accept or reject."""
        from creek.editing.proposals import Proposals

        return Proposals(self.journal)

    def import_(self, source: StrPath, **options: Any) -> Entry | Preview:
        """Bring in a text folder, RDF, a taxonomy or a myCBR project, as one change."""
        from creek.editing.importing.change import import_change

        return self.edit.make(import_change, Path(source), self.journal.database, **options)

    def export(self, destination: StrPath, *, overwrite: bool = False) -> None:
        """Write the text form to a folder; or RDF or a table of the cases, by the file's suffix."""
        from creek.interchange.export import export

        refuse_own_input(Path(destination), self._origin)
        export(self.snapshot, Path(destination), overwrite=overwrite)

    def to_rdf(self) -> rdflib.Graph:
        """The net, the attributes and the cases as an RDF graph."""
        from creek.interchange.rdf import to_rdf

        return to_rdf(self.snapshot)

    def sparql(self, query: str) -> Rows:
        """The rows of a read-only SPARQL query over `to_rdf`."""
        from creek.interchange.sparql import run

        return run(self.snapshot, query)

    def history(self) -> list[Entry]:
        """Every revision, the oldest first."""
        return self.journal.database.history()

    def undo(self, *, author: str = "", reason: str = "", revision: int | None = None) -> Entry:
        """Reverse the latest change that still stands; refused unless still at `revision`."""
        return self.journal.reverse("undo", author=author, reason=reason, revision=revision)

    def redo(self, *, author: str = "", reason: str = "", revision: int | None = None) -> Entry:
        """Reverse the latest undo; refused unless still at `revision`."""
        return self.journal.reverse("redo", author=author, reason=reason, revision=revision)

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write a copy, history and all, as a `.creek` file."""
        refuse_own_input(Path(path), self._origin)
        self.journal.database.save(Path(path), overwrite=overwrite)
