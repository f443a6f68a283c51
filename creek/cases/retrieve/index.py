"""All that retrieval works out once for a snapshot, whatever is asked."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from creek.cases.diagnose.diagnoses import Diagnoses
from creek.cases.diagnose.opinions import PathSupport
from creek.cases.diagnose.text_opinions import TextModel
from creek.cases.model.descriptions import Description, descriptions
from creek.cases.model.narratives import encoder_of, with_vectors
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.activation import Activation, net_in_use
from creek.cases.networks.background import BackgroundModels
from creek.cases.networks.models import Models
from creek.cases.networks.rules import Rulebook
from creek.cases.query.recognition import Recogniser
from creek.cases.retrieve.local_similarity import LocalSimilarity
from creek.cases.retrieve.signals.custom import Customisation
from creek.cases.retrieve.signals.inferred import Places, state_places
from creek.cases.retrieve.terms import TermMaker
from creek.cases.retrieve.upper_bounds import CodeMatrix
from creek.core.arrays import Ints
from creek.text.bm25 import Thesaurus, WordIndex, thesaurus_of
from creek.text.corpus import Corpus
from creek.text.similarity import TextSpace
from creek.warehouse.column import FIRST_CODE

if TYPE_CHECKING:
    import pandas as pd


class CaseIndex:
    """Each part is made when it is first needed. `models` may come from a fold of the cases."""

    def __init__(
        self, snapshot: Snapshot, models: Models | None = None, custom: Customisation | None = None
    ) -> None:
        self.snapshot = snapshot
        self.models = models or Models(snapshot)
        self.custom = custom or Customisation()

    @cached_property
    def activation(self) -> Activation:
        """The paths of the net that reasoning follows."""
        return Activation(net_in_use(self.snapshot, self.models), self.snapshot.schema)

    @cached_property
    def local(self) -> LocalSimilarity:
        """How well stored values stand for stated ones."""
        return LocalSimilarity(
            self.snapshot, self.activation, self.models, self.custom.similarities
        )

    @cached_property
    def term_maker(self) -> TermMaker:
        """Turns findings into terms."""
        return TermMaker(self.local)

    @cached_property
    def matrix(self) -> CodeMatrix:
        """The cases' codes."""
        return CodeMatrix(self.local)

    @cached_property
    def state_places(self) -> Places:
        """Where each case's states lie among the domain network's beliefs."""
        return state_places(self.snapshot, self.models)

    @cached_property
    def diagnoses(self) -> Diagnoses:
        """The diagnoses to choose among."""
        return Diagnoses(self.snapshot, self.activation.net, self.models)

    @cached_property
    def path_support(self) -> PathSupport:
        """How strongly the net leads to each diagnosis."""
        return PathSupport(self.diagnoses, self.activation)

    @cached_property
    def background(self) -> BackgroundModels | None:
        """The network that came with the domain, if there is one and networks are used."""
        uses_networks = self.snapshot.settings.uses("network")
        return BackgroundModels.of(self.models.snapshot) if uses_networks else None

    @cached_property
    def rulebook(self) -> Rulebook:
        """The rules in the net."""
        return Rulebook(self.snapshot, self.activation.net, self.models)

    @cached_property
    def descriptions(self) -> list[Description]:
        """What the net says of the diagnoses, as texts."""
        return descriptions(self.snapshot)

    @cached_property
    def word_index(self) -> WordIndex:
        """Searches the narratives by their words; or if there are none, the descriptions."""
        if self.snapshot.schema.texts:
            return WordIndex(self.snapshot.corpus)
        return WordIndex(Corpus.of([description.text for description in self.descriptions]))

    @cached_property
    def text_space(self) -> TextSpace:
        """Compares the same texts as wholes. Reading this loads the encoder."""
        snapshot = with_vectors(self.snapshot)
        encoder = encoder_of(snapshot) if snapshot.vectors.batches else None
        return TextSpace(self.word_index.corpus, snapshot.vectors, encoder)

    @cached_property
    def text_model(self) -> TextModel:
        """The regression from a text to its diagnosis."""
        return TextModel(self.diagnoses, self.text_space, self.descriptions, self.thesaurus)

    @cached_property
    def recogniser(self) -> Recogniser:
        """Reads findings from a query's words."""
        return Recogniser(self.snapshot, self.word_index if self.snapshot.schema.texts else None)

    @cached_property
    def thesaurus(self) -> Thesaurus:
        """The net's synonyms."""
        if not self.snapshot.settings.uses("net"):
            return {}
        concepts = self.snapshot.net.concepts.values()
        return thesaurus_of((c.name, *c.synonyms) for c in concepts if c.synonyms)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """The cases as the user's signals get them."""
        from creek.cases.model.view import Cases

        records = self.custom.records
        if records is None:
            return Cases(self.snapshot).to_frame()
        rows = [records.cases.rows[id_] for id_ in self.snapshot.cases.ids]
        return Cases(records).to_frame().iloc[rows].reset_index(drop=True)

    @cached_property
    def finding_counts(self) -> NDArray[np.uint16]:
        """How many findings each case records. Each member of a set is one."""
        counts = np.zeros(len(self.snapshot.cases), np.uint16)
        for attribute in self.snapshot.schema.matched:
            column = self.snapshot.column(attribute)
            if attribute.traits.has_independent_members:
                counts += column.by_row(np.diff(column.members.starts).astype(np.uint16), 0, 0)
            else:
                counts += column.codes >= FIRST_CODE
        return counts

    def recorded_diagnoses(self, rows: Ints) -> list[str | None]:
        """Return the diagnoses that these cases record, whether or not they are confirmed."""
        codes, labels = self._recorded_diagnoses
        return labels[codes[rows]].tolist()

    @cached_property
    def _recorded_diagnoses(self) -> tuple[NDArray[Any], NDArray[np.object_]]:
        if self.snapshot.schema.diagnosis is None:
            return np.zeros(len(self.snapshot.cases), np.uint8), np.array([None])
        column = self.snapshot.causes.column
        labels = (value if isinstance(value, str) else None for value in column.values)
        return column.codes, np.array([*[None] * FIRST_CODE, *labels], object)
