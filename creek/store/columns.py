"""The case base as named blobs: JSON for text, and little-endian arrays for numbers."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.cases.model.casebase import CaseBase, Standing
from creek.text.corpus import ANALYSER_VERSION, Corpus
from creek.warehouse.column import Column
from creek.warehouse.kinds.traits import KINDS

Blob = tuple[str, str, str, bytes]
"""An attribute's id (empty for the case base as a whole), a part, its encoding, and the bytes."""

_JSON = "json"

_LEXICON = "lexicon"
_CORPUS_ARRAYS = ("starts", "terms", "keys")
"""The parts of a corpus. Its key is a JSON list: the analyser's version, and its attributes."""


def blobs_of(cases: CaseBase) -> Iterator[Blob]:
    """Serialise a whole case base as named blobs."""
    standings = {id_: s.model_dump(exclude_defaults=True) for id_, s in cases.standings.items()}
    parts: dict[tuple[str, str], Any] = {("", "ids"): cases.ids, ("", "standings"): standings}
    if cases.serials is not None:
        parts["", "serials"] = cases.serials
    if cases.retired:
        parts["", "retired"] = sorted(cases.retired)
    for key, column in cases.columns.items():
        values = column.values if column.is_numeric else column.values.tolist()
        parts |= {(key, "kind"): column.kind, (key, "values"): values, (key, "codes"): column.codes}
    for attributes, corpus in cases.corpora.items():
        key = json.dumps([ANALYSER_VERSION, *attributes])
        parts[key, _LEXICON] = corpus.spellings
        parts |= {(key, name): getattr(corpus, name) for name in _CORPUS_ARRAYS}
    for (key, part), content in parts.items():
        if isinstance(content, np.ndarray):
            encoding = content.dtype.newbyteorder("<")
            yield key, part, encoding.str, content.astype(encoding, copy=False).tobytes()
        else:
            yield key, part, _JSON, json.dumps(content, ensure_ascii=False).encode()


def cases_of(blobs: Iterator[Blob]) -> CaseBase:
    """Return the case base that `blobs_of` serialised."""
    parts: dict[str, dict[str, Any]] = {}
    for key, part, encoding, data in blobs:
        # A copy is writable, as Numba compiles once more for arrays that are not.
        content = json.loads(data) if encoding == _JSON else np.frombuffer(data, encoding).copy()
        parts.setdefault(key, {})[part] = content
    whole = parts.pop("")
    corpora = {key: parts.pop(key) for key in list(parts) if _LEXICON in parts[key]}
    return CaseBase(
        whole["ids"],
        {key: _column(column, len(whole["ids"])) for key, column in parts.items()},
        {id_: Standing.model_validate(standing) for id_, standing in whole["standings"].items()},
        dict(_corpora(corpora)),
        whole.get("serials"),
        frozenset(whole.get("retired", ())),
    )


def _column(parts: Mapping[str, Any], size: int) -> Column:
    is_many_valued = KINDS[parts["kind"]].is_many_valued
    values: Any = map(tuple, parts["values"]) if is_many_valued else parts["values"]
    codes: NDArray[Any] = parts["codes"].reshape(size)
    return Column.from_codes(parts["kind"], values, codes)


def _corpora(stored: Mapping[str, Mapping[str, Any]]) -> Iterator[tuple[tuple[str, ...], Corpus]]:
    """Yield those that this analyser made. Any other is made again when it is needed."""
    for key, parts in stored.items():
        version, *attributes = json.loads(key)
        if version == ANALYSER_VERSION:
            vocabulary = {spelling: term for term, spelling in enumerate(parts[_LEXICON])}
            yield tuple(attributes), Corpus(vocabulary, *(parts[name] for name in _CORPUS_ARRAYS))
