"""The classes among a knowledge base's cases, as proposals: new concepts, and merges of values."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.rules import COUNTS
from creek.cases.query.findings import case_findings, finding_of, holding
from creek.core import names
from creek.core.arrays import Ints, Mask
from creek.discovery.proposing import EXAMPLES, attested, strength_of
from creek.mining.autoclass.classes import Class, Clustering
from creek.mining.autoclass.terms import independence
from creek.semnet.model import Relation
from creek.semnet.proposals import Proposal
from creek.semnet.typos import slips
from creek.warehouse.column import FIRST_CODE

_FEWEST_CASES = 5
"""A smaller class is not worth a concept."""
_MARKS = 4
"""The most findings that indicate a class."""
_NAMED_MARKS = 2
"""The findings that its name is made of."""
_USUAL = 0.5
"""A finding marks a class only if this share of the members have it."""
_LIFT = 1.2
"""It must also be this many times as common there as among all cases."""
_OVERLAP = 0.7
"""Two values are classed alike if their shares of the classes overlap this much."""
_LEVEL = 0.05
"""They are too, if a test at this level finds no difference."""
_SHORTEST_CODE = 6
"""Shorter codes are one character apart by chance too often."""
_SHORTEST_AFFIX = 3
"""The fewest letters in a maker's name before a code."""


def class_proposals(snapshot: Snapshot, found: Clustering) -> list[Proposal]:
    """Propose a concept for each class of `found`, which has a row for each case; then merges."""
    labels = np.array(found.labels)
    worthy = [c for c in found.classes if _FEWEST_CASES <= c.size < len(labels)]
    symbols = (a for a in snapshot.schema.matched if a.kind == "symbol")
    return [
        *(_concept(snapshot, class_, labels == class_.label) for class_ in worthy),
        *(merge for attribute in symbols for merge in _merges(snapshot, attribute, labels)),
    ]


def _concept(snapshot: Snapshot, class_: Class, members: Mask) -> Proposal:
    """Propose a class as a concept, which its marks indicate, and which indicates its diagnosis."""
    net, typical = snapshot.net, snapshot.cases.ids[class_.typical]
    marks = _marks(snapshot, class_.typical, members)
    named = " with ".join(net.name(mark) for mark, _ in marks[:_NAMED_MARKS])
    description = f"{class_.size:,} cases: {class_.description}. A typical one is {typical}."
    new = net.new_concept(f"{named or 'cases'} like {typical}")

    def indication(subject: str, object_: str, among: Mask, right: Mask) -> Relation:
        borne, matched = int((among & right).sum()), int(among.sum())
        link = net.relation(subject, "indicates", object_, strength_of(borne, matched))
        return attested(link, "network", COUNTS.format(borne, matched))

    links = [indication(mark, new.id, held, members) for mark, held in marks]
    if diagnosis := snapshot.schema.diagnosis:
        column = snapshot.column(diagnosis)
        diagnosed = snapshot.cases.teaching & (column.codes >= FIRST_CODE)
        counts = Counter(column.take(np.flatnonzero(members & diagnosed)).cells())
        for label, _ in counts.most_common(1):
            if concept := diagnosis.concept_of(str(label)):
                held = _held(snapshot, concept)
                if _is_mark(held[diagnosed], members[diagnosed]):
                    links.append(indication(new.id, concept, members & diagnosed, held))
    others = (case for case in snapshot.cases.id_array[members][:EXAMPLES] if case != typical)
    return Proposal(
        summary=f"add the class {new.name}",
        evidence=description,
        add_concepts=(new.model_copy(update={"description": description}),),
        set_relations=tuple(links),
        cases=(typical, *others)[:EXAMPLES],
    )


def _marks(snapshot: Snapshot, typical: int, members: Mask) -> list[tuple[str, Mask]]:
    """Return the typical case's findings that mark the class best, each with its cases."""
    concepts = (f.concept for f in case_findings(snapshot, typical, snapshot.schema.matched))
    held = {c: _held(snapshot, c) for c in concepts if c in snapshot.schema.bindings}
    marks = [(concept, rows) for concept, rows in held.items() if _is_mark(rows, members)]
    marks.sort(key=lambda mark: -(mark[1] & members).sum() / (mark[1] | members).sum())
    return marks[:_MARKS]


def _is_mark(held: Mask, members: Mask) -> bool:
    return bool(held[members].mean() >= max(_USUAL, _LIFT * held.mean()))


def _held(snapshot: Snapshot, concept: str) -> Mask:
    attribute, label = snapshot.schema.bindings[concept]
    by_code = holding(snapshot, finding_of(snapshot, attribute, label))
    return by_code[snapshot.column(attribute).codes]


def _merges(snapshot: Snapshot, attribute: Attribute, labels: Ints) -> Iterator[Proposal]:
    """Propose to merge values that are spelt and classed alike. The rarer joins the commoner."""
    column = snapshot.column(attribute)
    codes = {value: code for code, value in enumerate(column.values.tolist(), FIRST_CODE)}
    for pair in sorted({*slips(codes), *_same_codes([*codes])}):
        rows = {value: np.flatnonzero(column.codes == codes[value]) for value in pair}
        rare, common = sorted(pair, key=lambda value: len(rows[value]))
        counts = [np.bincount(labels[rows[v]], minlength=labels.max() + 1) for v in (rare, common)]
        overlap = float(np.minimum(*(count / max(count.sum(), 1) for count in counts)).sum())
        both = np.concatenate([rows[rare], rows[common]])
        sides = (column.codes[both] == codes[rare]).astype(np.int64)
        # A few cases cannot fill many classes, so it is enough that they do not differ.
        if overlap >= _OVERLAP or (overlap and independence(sides, labels[both]) > _LEVEL):
            yield Proposal(
                summary=f"merge {attribute.name}={rare} into {attribute.name}={common}",
                evidence=f"they are spelt alike, and the classes of their {len(rows[rare]):,} and "
                f"{len(rows[common]):,} cases overlap by {overlap:.0%}",
                merge=(attribute.values[rare], attribute.values[common]),
                cases=tuple(snapshot.cases.id_array[rows[rare][:EXAMPLES]]),
            )


def _same_codes(values: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield pairs of a model's code and the same behind a maker's name, but for one character.

    >>> [*_same_codes(["1535-121G", "Avon 1525-121G", "1535-122X"])]
    [('1535-121G', 'Avon 1525-121G')]
    """
    bare = {value: re.sub(r"[\W_]", "", names.fold(value)) for value in values}
    by_variant: dict[tuple[str, str], list[str]] = {}
    for value, code in bare.items():
        for variant in _variants(code):
            by_variant.setdefault(variant, []).append(value)
    for value, code in bare.items():
        maker = len([*itertools.takewhile(str.isalpha, code)])
        tails = (code[start:] for start in range(_SHORTEST_AFFIX, maker + 1))
        for other in {o for tail in tails for v in _variants(tail) for o in by_variant.get(v, ())}:
            yield min(other, value), max(other, value)


def _variants(code: str) -> list[tuple[str, str]]:
    """Return what is left of a code without each character in turn. A word is no code."""
    if len(code) < _SHORTEST_CODE or sum(map(str.isdigit, code)) < 2:
        return []
    return [(code[:at], code[at + 1 :]) for at in range(len(code))]
