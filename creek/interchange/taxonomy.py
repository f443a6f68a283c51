"""A taxonomy as a net; and reading one from the nested form that CBRkit uses."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.semnet.model import Concept
from creek.semnet.net import Net
from creek.store.text import load_yaml
from creek.warehouse import cells
from creek.warehouse.formats.documents import JsonObject, read_text

_FAINTEST = 0.01
"""A class of weight 0 still holds its members, but a path through it comes to nothing."""

_STRENGTH_DIGITS = 4
"""A strength is rounded to this many decimals, so that it reads well in the text form."""

_NULLS = (None, "null", "~")
"""How JSON and YAML say that a node has no weight, or no children."""


class Taxon(NamedTuple):
    """One mention of a concept in a taxonomy."""

    name: str
    parent: str | None = None
    strength: float | None = None
    description: str = ""
    synonyms: tuple[str, ...] = ()


def taxonomy(origin: str, taxa: Iterable[Taxon]) -> Snapshot:
    """Return a snapshot in which each taxon is a subclass of its parent.

    Spellings of one name become one concept.

    >>> net = taxonomy("x", [Taxon("rust", "Decay"), Taxon("decay", "damage")]).net
    >>> list(net.ancestors("rust"))
    ['decay', 'damage']
    """
    if not (net := net_of(taxa)).relations:
        raise CreekError(f"{origin} puts nothing below anything else. Is it a taxonomy?")
    return Snapshot(origin, net)


def net_of(taxa: Iterable[Taxon]) -> Net:
    """Return the net of these taxa, which may be a flat list."""
    empty, concepts, relations = Net(), dict[str, Concept](), {}
    for taxon in taxa:
        for name in filter(None, (taxon.name, taxon.parent)):
            concepts.setdefault(names.fold(name), Concept(id=names.fold(name), name=name))
        own = concepts[names.fold(taxon.name)]
        said = {
            "description": own.description or taxon.description,
            "synonyms": tuple(dict.fromkeys(own.synonyms + taxon.synonyms)),
        }
        concepts[own.id] = own.model_copy(update=said)
        if taxon.parent and (above := names.fold(taxon.parent)) != own.id:
            relation = empty.relation(own.id, "subclass-of", above, taxon.strength)
            relations[relation.key] = relation
    return empty.changed(concepts=concepts, relations=relations)


def read_tree(path: Path) -> Snapshot:
    """Read a YAML or JSON tree, whose nodes are each a name alone or `{name, weight, children}`."""
    tree = _load_json(path) if path.suffix.lower() == ".json" else load_yaml(path)
    pending = [(node, Taxon("")) for node in (tree if isinstance(tree, list) else [tree])]
    taxa = []
    for node, below in pending:
        place = f'{path.name}, below "{below.parent}"' if below.parent else path.name
        fields = node if isinstance(node, dict) else {"name": node}
        fields = {key: v for key, v in fields.items() if key == "name" or v not in _NULLS}
        name, children = fields.get("name"), fields.get("children") or []
        if fields.keys() - {"name", "weight", "children"} or not isinstance(children, list):
            raise CreekError(
                f"{place}: a node of a taxonomy has a name, and may have a weight and a list of "
                "children. If this is part of a text folder, import the folder."
            )
        if cells.is_blank(name) or isinstance(name, dict | list):
            raise CreekError(f"{place}: a node has no name. Give it one.")
        taxa.append(below._replace(name=cells.symbol(name)))
        strength = _strength(fields.get("weight"), f'{path.name}, "{name}"')
        pending += [(child, Taxon("", taxa[-1].name, strength)) for child in children]
    return taxonomy(path.name, taxa)


def _load_json(path: Path) -> Any:
    """Return a JSON file with its numbers as they are written, since 1.10 may be a name."""
    text = read_text(path)
    try:
        return json.loads(text, object_pairs_hook=JsonObject, parse_int=str, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise CreekError(f"{path.name} is not JSON: {error}. Correct it.") from error


def _strength(weight: Any, place: str) -> float | None:
    """Return the strength of the links below a node with this weight.

    A weight is the similarity of the node's children, and a path between two takes two links.
    """
    if cells.is_blank(weight):
        return None
    if (number := cells.parse_number(weight, ".")) is None or not 0 <= number <= 1:
        raise CreekError(f'{place}: the weight is "{weight}". Give a number from 0 to 1.')
    return max(round(math.sqrt(number), _STRENGTH_DIGITS), _FAINTEST)
