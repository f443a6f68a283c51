"""What a name stands for in the net and in the networks."""

from typing import NamedTuple

import numpy as np

from creek.cases.model.values import read_cell
from creek.cases.query.findings import finding_of
from creek.cases.retrieve.retriever import Retriever
from creek.core.arrays import Mask
from creek.core.errors import CreekError
from creek.warehouse.column import NOT_APPLICABLE


class Subject(NamedTuple):
    """A thing to explain. It holds if any of the networks' variables is in a state marked."""

    name: str
    concept: str
    """Empty for a number that lies in no named interval."""
    states: dict[int, Mask]
    is_attribute: bool = False


def subject(retriever: Retriever, spelling: str) -> Subject:
    """Resolve a concept, an attribute or `ATTRIBUTE=VALUE`, which may be a diagnosis."""
    snapshot, models = retriever.snapshot, retriever.models
    variables = models.table.variables
    if attribute := snapshot.get_attribute(spelling):
        positions = models.positions.get(attribute.id, ())
        every = {p: np.ones(len(variables[p].states), np.bool_) for p in positions}
        return Subject(attribute.name, attribute.id, every, is_attribute=True)
    name, _, value = spelling.partition("=")
    attribute = None if snapshot.net.get(spelling) else snapshot.get_attribute(name)
    unnamed = attribute and (attribute.traits.is_ordered or value.strip() == str(NOT_APPLICABLE))
    if attribute and unnamed and not snapshot.label(attribute, value):
        if (cell := read_cell(snapshot, attribute, value)) is None:
            raise CreekError(f'"{spelling}" has no value. Give one, or {attribute.name} alone.')
        finding = finding_of(snapshot, attribute, cell)
        return Subject(str(finding), finding.concept, dict(models.states_holding(finding)))
    concept = snapshot.concept(spelling)
    states: dict[int, Mask] = {}
    for member in (concept, *snapshot.net.descendants(concept)):
        if (observed := models.grounding.get(member)) and observed.states:
            position = models.domain.index(observed.variable)
            holds = np.isin(variables[position].states, observed.states)
            states[position] = holds | states.get(position, False)
    return Subject(snapshot.net.name(concept), concept, states)
