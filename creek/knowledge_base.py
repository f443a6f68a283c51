"""The facade over the parts of a knowledge base. Heavy parts are imported when first used."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from creek.cases.answer.answer import Answer, answer, answers
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.view import Cases
from creek.cases.query.parsing import Stated, parse_query
from creek.cases.retrieve.local_similarity import SimilarityFunction
from creek.cases.retrieve.retriever import Retriever
from creek.cases.retrieve.signals.custom import Customisation, CustomSignal
from creek.core.arguments import checked
from creek.core.choices import PeriodLength
from creek.editing.journal import Journal
from creek.editing.retrievers import Retrievers
from creek.inspection.info import Info, info
from creek.interchange.inputs import refuse_own_input
from creek.semnet.frames import Frame, frame
from creek.store.history import Entry
from creek.warehouse.options import ReadKeywords, ReadOptions

if TYPE_CHECKING:
    import rdflib

    from creek.bn_bridge.network import Network
    from creek.bn_bridge.validation.report import Validation
    from creek.cases.answer.dialogue import Dialogue
    from creek.cases.answer.replay import Replay
    from creek.cases.backlog.new_codes import NewCode
    from creek.cases.backlog.suggestions import Backlog
    from creek.cases.consult.questions import Question
    from creek.cases.retain.drift import Drift
    from creek.cases.retain.receipt import Receipt
    from creek.discovery.mining import Mining
    from creek.discovery.networks import Networks
    from creek.editing.change import Change
    from creek.editing.coding_session import CodingSession
    from creek.editing.editor import Editor
    from creek.editing.ingest.sync import Synced
    from creek.editing.preview import Preview
    from creek.editing.proposals import Proposals
    from creek.inspection.audit import Audit
    from creek.inspection.browsing import CaseBrowser
    from creek.inspection.check import Check
    from creek.inspection.explain import Explanation
    from creek.inspection.overview.results import Overview
    from creek.inspection.show import CountedFrame
    from creek.interchange.sparql import Rows
    from creek.semnet.outline import Taxonomy
    from creek.warehouse.reader import Source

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
        self._browser: CaseBrowser | None = None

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
        """The number of changes that have been made."""
        return self.snapshot.revision

    @property
    def retriever(self) -> Retriever:
        """The retriever that answers queries on the present state."""
        return self._retrievers.latest()

    @property
    def cases(self) -> Cases:
        """The cases by id."""
        return Cases(self.snapshot)

    @property
    def source(self) -> str:
        """The address that `sync` reads by default, with no password. It may be empty."""
        return self.snapshot.settings.source

    def info(self) -> Info:
        """Return its size, its attributes, and the columns that were left out, with the reasons."""
        return info(self.snapshot)

    @checked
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

    @checked
    def ask_many(
        self,
        queries: Source,
        k: int = 10,
        where: Stated = None,
        *,
        similarities: Mapping[str, SimilarityFunction] | None = None,
        signals: Sequence[CustomSignal] = (),
        **reading: Unpack[ReadKeywords],
    ) -> list[Answer]:
        """Answer each row of a table as `ask` would, but faster.

        Args:
            queries: A DataFrame or a file, with a query in each row.
            k: How many cases to return for each query.
            where: Limits on the cases that are searched.
            similarities: Your own similarity functions, as for `ask`.
            signals: Terms of your own in each case's score.
            **reading: How to read a file.
        """
        from creek.cases.query.batch import read_queries

        retriever = self._customised(similarities, signals)
        parsed = read_queries(retriever.snapshot, queries, ReadOptions(**reading), where)
        return answers(retriever, parsed, k)

    def _customised(
        self, similarities: Mapping[str, SimilarityFunction] | None, signals: Sequence[CustomSignal]
    ) -> Retriever:
        retriever = self.retriever
        return retriever.customised(Customisation.of(retriever.snapshot, similarities, signals))

    @checked
    def questions(
        self, findings: Stated = None, text: str | None = None, where: Stated = None, n: int = 10
    ) -> tuple[Question, ...]:
        """Return what to check next, the best first. An attribute that is given is not asked.

        Args:
            findings: What is known so far, as for `ask`.
            text: The failure in your own words.
            where: Limits on the cases that are searched.
            n: The most questions to return.
        """
        from creek.cases.consult.questions import questions

        retriever = self.retriever
        return questions(retriever.score(parse_query(retriever.snapshot, findings, text, where)), n)

    @checked
    def dialogue(
        self, findings: Stated = None, text: str | None = None, where: Stated = None, k: int = 10
    ) -> Dialogue:
        """Start a query that grows one reply at a time, and can go back.

        Args:
            findings: What is known so far, as for `ask`.
            text: The failure in your own words.
            where: Limits on the cases that are searched.
            k: How many cases each answer returns.
        """
        from creek.cases.answer.dialogue import Dialogue

        retriever = self.retriever
        return Dialogue.start(retriever, parse_query(retriever.snapshot, findings, text, where), k)

    @checked
    def replay(self, report: StrPath) -> Replay:
        """Ask a saved report's query of today's knowledge, and say what has changed.

        Args:
            report: A file that `Answer.save` wrote.
        """
        from creek.cases.answer.replay import replay

        return replay(self.retriever, Path(report))

    @checked
    def retain(
        self,
        source: Source | Mapping[str, object] | Sequence[str],
        *,
        text: str | None = None,
        repair: str | None = None,
        id: str | int | None = None,
        status: str | None = None,
        replace: bool = False,
        repeats: bool = False,
        new_diagnosis: bool = False,
        author: str = "",
        reason: str = "",
        dry_run: bool = False,
        **reading: Unpack[ReadKeywords],
    ) -> Receipt:
        """Store new cases as one change: all of them, or none.

        Args:
            source: One record, as a dict or as items such as `["leak", "depth=300"]`; or a list of
                dicts, a DataFrame or a file.
            text: The narrative of a single record. Findings that it suggests are listed in the
                receipt, and are not stored.
            repair: What was done in a single record, with ";" between the steps. If no attribute
                holds repairs, or none holds `text`, one is added first, as a change of its own.
            id: The id of a single record. By default it is a free number.
            status: open, confirmed, corrected or failed. By default a case with a diagnosis is
                confirmed, and one without is open.
            replace: Replace the stored cases that have the same ids.
            repeats: Store rows without ids even if stored cases equal them. By default such rows
                are skipped, though a single record is always stored.
            new_diagnosis: Accept a diagnosis that looks like a typing error for a known one.
            author: Who makes the change. By default it is your login name.
            reason: Why, for the history.
            dry_run: Only show what would change.
            **reading: How to read a file.
        """
        from creek.editing.ingest.retain import retain

        return retain(
            self.journal,
            self._retrievers,
            source,
            text=text,
            repair=repair,
            id=None if id is None else str(id),
            status=status,
            replace=replace,
            repeats=repeats,
            new_diagnosis=new_diagnosis,
            author=author,
            reason=reason,
            dry_run=dry_run,
            options=ReadOptions(**reading),
        )

    @checked
    def sync(
        self,
        source: Source | Mapping[str, Any] | None = None,
        *,
        password: str | None = None,
        replace: bool = False,
        erase: Sequence[str] = (),
        author: str = "",
        reason: str = "",
        dry_run: bool = False,
        **reading: Unpack[ReadKeywords],
    ) -> Synced:
        """Bring in the new and changed rows of a source, as one change. People's corrections stay.

        Args:
            source: Records, as for `build`. By default it is the source last used.
            password: The database's password, which is never stored.
            replace: Let the source overrule people's corrections.
            erase: The columns that the source may blank in many cases, which is otherwise refused.
            author: Who makes the change. By default it is your login name.
            reason: Why, for the history.
            dry_run: Only show what would change.
            **reading: How to read the source. The options last used with it still hold.
        """
        from creek.editing.ingest.sync import sync

        return sync(
            self.journal,
            self._retrievers,
            source,
            password=password,
            replace=replace,
            erase=erase,
            author=author,
            reason=reason,
            dry_run=dry_run,
            reading=reading,
        )

    @checked
    def encode(
        self,
        encoder: StrPath | None = None,
        *,
        author: str = "",
        reason: str = "",
        dry_run: bool = False,
        revision: int | None = None,
    ) -> Entry | Preview:
        """Match the narratives by meaning too, as one change. A missing model is fetched.

        Args:
            encoder: A name on the model hub, a folder, or `"none"`. By default it is the one that
                the knowledge base has, or else a small English model.
            author: Who makes the change. By default it is your login name.
            reason: Why, for the history.
            dry_run: Only show what would change.
            revision: Refuse the change unless the knowledge base is still at this revision.
        """
        from creek.editing.encoding import encode

        def change(snapshot: Snapshot) -> Change:
            return encode(snapshot, None if encoder is None else os.fspath(encoder))

        outcome = self.edit.make(
            change, author=author, reason=reason, dry_run=dry_run, revision=revision
        )
        # Even at the same revision, a retriever that found no model must look again.
        self._retrievers = Retrievers(self.journal)
        return outcome

    @checked
    def backlog(self, n: int = 10, *, skip: Sequence[str] = ()) -> Backlog:
        """Suggest diagnoses for the cases that lack one, those that would teach most first.

        Args:
            n: How many cases to return.
            skip: The ids of cases not to offer.
        """
        from creek.cases.backlog.suggestions import backlog
        from creek.editing.diagnosing import spot_checks

        retriever, skipped = self.retriever, [skip] if isinstance(skip, str) else skip
        checks = spot_checks(self.journal.database, retriever.snapshot)
        return backlog(retriever, n, skipped, checks)

    @checked
    def coding_session(self, *, author: str = "") -> CodingSession:
        """Start on the backlog: one case after another, with spot checks among them.

        Args:
            author: Who confirms. By default it is your login name.
        """
        from creek.editing.coding_session import CodingSession

        return CodingSession(self.journal, self._retrievers.latest, author)

    @checked
    def new_codes(self, n: int = 10) -> tuple[NewCode, ...]:
        """Group the undiagnosed cases that fit no diagnosis, as candidates for new ones.

        Args:
            n: The most groups to return.
        """
        from creek.cases.backlog.new_codes import new_codes

        return new_codes(self.retriever, n)

    def drift(self) -> Drift:
        """Test whether the recently retained cases differ from the older ones, and say where."""
        from creek.editing.ingest.retain import present_drift

        return present_drift(self.journal, self.retriever)

    @checked
    def audit(self, sample: int = 2_000) -> Audit:
        """Find likely wrong diagnoses, outliers, thin regions, and pivotal and redundant cases.

        Args:
            sample: The most cases to audit. Each is asked of all the others.
        """
        from creek.inspection.audit import audit

        return audit(self.retriever, sample)

    @checked
    def overview(
        self,
        where: Stated = None,
        *,
        by: str | None = None,
        period: PeriodLength | None = None,
        suggest: bool = False,
        inventory: Source | None = None,
        exposure: str | None = None,
    ) -> Overview:
        """Count and cost the cases by cause, period and asset, and say what stands out.

        Args:
            where: Limits on the cases, written as for `ask`.
            by: A column, or a class of the net, to group by besides the diagnosis.
            period: The step of the trend. By default it is the shortest that fits a chart.
            suggest: Also group the cases that are not coded by their likely diagnosis.
            inventory: A table of the assets, with their exposure or their dates of service.
            exposure: The column of each asset's hours or the like, in the inventory or the cases.
        """
        from creek.inspection.overview.summary import overview

        return overview(
            self.retriever,
            where,
            by=by,
            period=period,
            suggest=suggest,
            inventory=inventory,
            exposure=exposure,
        )

    @checked
    def explain(self, first: str, second: str) -> Explanation:
        """Explain why two things are alike.

        Args:
            first: A finding, a concept or an attribute.
            second: The one to compare it with.
        """
        from creek.inspection.explain import explain

        return explain(self.retriever, first, second)

    @checked
    def frame(self, concept: str) -> Frame:
        """Return a concept with its own and inherited relations.

        Args:
            concept: Its name, or a synonym.
        """
        snapshot = self.snapshot
        return frame(snapshot.net, snapshot.concept(concept))

    @property
    def browser(self) -> CaseBrowser:
        """The browser that filters, sorts and pages the cases as they are now."""
        from creek.inspection.browsing import CaseBrowser

        self._browser = browser = CaseBrowser(self.snapshot, self._browser)
        return browser

    @checked
    def show(self, name: str) -> CountedFrame:
        """Return the frame of a concept, an attribute, a value or a case, with its counts.

        Args:
            name: A concept, an attribute, `ATTRIBUTE=VALUE` or a case's id.
        """
        from creek.inspection.show import show

        return show(self.snapshot, name)

    @checked
    def search(self, words: str) -> list[str]:
        """Return the names of the concepts and attributes that match, the closest first.

        Args:
            words: Part of a name, a synonym or a description.
        """
        from creek.inspection.navigation import search

        return search(self.snapshot, words)

    @checked
    def taxonomy(self, depth: int | None = None) -> Taxonomy:
        """Return the classes of the net, from the top down.

        Args:
            depth: How many levels to list. By default all are listed.
        """
        from creek.semnet.outline import taxonomy

        return taxonomy(self.snapshot.net, depth)

    def check(self) -> Check:
        """Return every fault in the net and the attributes."""
        from creek.inspection.check import check

        return check(self.snapshot)

    @property
    def networks(self) -> Networks:
        """The Bayesian networks of the cases, their similarity matrices and their proposals."""
        from creek.discovery.networks import Networks

        return Networks(self.retriever)

    @property
    def mining(self) -> Mining:
        """The miners of rules, classes and reducts, and the proposals that they make."""
        from creek.discovery.mining import Mining

        return Mining(self.snapshot)

    @checked
    def weigh_by_reducts(
        self,
        *,
        author: str = "",
        reason: str = "",
        dry_run: bool = False,
        revision: int | None = None,
    ) -> Entry | Preview:
        """Give each case relevance factors that favour its own reduct, unless it has some.

        Args:
            author: Who makes the change. By default it is your login name.
            reason: Why, for the history.
            dry_run: Only show what would change.
            revision: Refuse the change unless the knowledge base is still at this revision.
        """
        from creek.editing.cases import weigh_by_reducts

        return self.edit.make(
            weigh_by_reducts, author=author, reason=reason, dry_run=dry_run, revision=revision
        )

    @checked
    def validate(
        self,
        *,
        level: float = 0.05,
        seed: int = 0,
        learned: Network | None = None,
        with_fragments: bool = True,
    ) -> Validation:
        """Test the expert's net against the cases.

        Args:
            level: The highest share of false verdicts of each kind.
            seed: The seed of the random choices.
            learned: The network that gives the arcs' directions. By default one is learned.
            with_fragments: Also test the net's fragments as wholes.
        """
        return self.networks.validate(
            level=level, seed=seed, learned=learned, with_fragments=with_fragments
        )

    @property
    def edit(self) -> Editor:
        """The edits of the net, the attributes and the cases."""
        from creek.editing.editor import Editor

        return Editor(self.journal)

    @property
    def proposals(self) -> Proposals:
        """The changes that networks and miners suggest, for an expert to accept or reject."""
        from creek.editing.proposals import Proposals

        return Proposals(self.journal)

    @checked
    def import_(
        self,
        source: StrPath,
        *,
        attribute: Sequence[str] = (),
        levels: Sequence[str] = (),
        parent: str | None = None,
        cases: bool = True,
        remove: bool = False,
        replace: bool = False,
        prefer: str | None = None,
        author: str = "",
        reason: str = "",
        dry_run: bool = False,
        revision: int | None = None,
        **reading: Unpack[ReadKeywords],
    ) -> Entry | Preview:
        """Bring in a file's knowledge, or the edits made in a text folder, as one change.

        Args:
            source: A text folder, RDF, a myCBR project, a taxonomy (a table or YAML), a list of
                failure codes, a troubleshooting table or an FMEA sheet.
            attribute: The attributes whose values a file names. By default they are found.
            levels: A taxonomy's columns, the most general first.
            parent: Or else the column that holds each row's parent.
            cases: Bring in the source's cases too.
            remove: Remove the cases and attributes that a folder dropped.
            replace: Become equal to a folder, and lose what was done since its export.
            prefer: "folder" or "here": the side that wins where both have changed one thing.
            author: Who makes the change. By default it is your login name.
            reason: Why, for the history.
            dry_run: Only show what would change.
            revision: Refuse the change unless the knowledge base is still at this revision.
            **reading: How to read a table.
        """
        from creek.editing.importing.change import import_change

        def change(snapshot: Snapshot) -> Change:
            return import_change(
                snapshot,
                Path(source),
                self.journal.database,
                attribute=attribute,
                levels=levels,
                parent=parent,
                cases=cases,
                remove=remove,
                replace=replace,
                prefer=prefer,
                **reading,
            )

        return self.edit.make(
            change, author=author, reason=reason, dry_run=dry_run, revision=revision
        )

    @checked
    def export(
        self, destination: StrPath, *, suggestions: bool = False, overwrite: bool = False
    ) -> None:
        """Write the text form, RDF, or a table of the cases.

        Args:
            destination: A folder for the text form; a .ttl, .rdf, .jsonld or .nt file for RDF; or a
                .csv, .xlsx, .jsonl or .parquet file for the cases.
            suggestions: In a table, add two columns: the diagnosis that is suggested for each case
                that lacks one, and its probability.
            overwrite: Replace what is there.
        """
        from creek.interchange.export import export, export_with_suggestions

        refuse_own_input(Path(destination), self._origin)
        if suggestions:
            export_with_suggestions(self.retriever, Path(destination), overwrite=overwrite)
        else:
            export(self.snapshot, Path(destination), overwrite=overwrite)

    def to_rdf(self) -> rdflib.Graph:
        """Return the net, the attributes and the cases as an RDF graph."""
        from creek.interchange.rdf import to_rdf

        return to_rdf(self.snapshot)

    @checked
    def sparql(self, query: str) -> Rows:
        """Run a read-only SPARQL query over the graph of `to_rdf`.

        Args:
            query: A SELECT, ASK, CONSTRUCT or DESCRIBE query.
        """
        from creek.interchange.sparql import run

        return run(self.snapshot, query)

    def history(self) -> list[Entry]:
        """Return every revision, the oldest first."""
        return self.journal.database.history()

    @checked
    def undo(self, *, author: str = "", reason: str = "", revision: int | None = None) -> Entry:
        """Reverse the latest change that still stands.

        Args:
            author: Who makes the change. By default it is your login name.
            reason: Why, for the history.
            revision: Refuse the change unless the knowledge base is still at this revision.
        """
        return self.journal.reverse("undo", author=author, reason=reason, revision=revision)

    @checked
    def redo(self, *, author: str = "", reason: str = "", revision: int | None = None) -> Entry:
        """Reverse the latest undo.

        Args:
            author: Who makes the change. By default it is your login name.
            reason: Why, for the history.
            revision: Refuse the change unless the knowledge base is still at this revision.
        """
        return self.journal.reverse("redo", author=author, reason=reason, revision=revision)

    @checked
    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write a copy, with its history.

        Args:
            path: The `.creek` file to make.
            overwrite: Replace what is there.
        """
        refuse_own_input(Path(path), self._origin)
        self.journal.database.save(Path(path), overwrite=overwrite)
