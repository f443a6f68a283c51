"""myCBR's local similarity functions as an expert's tables and curves."""

from __future__ import annotations

import math
from xml.etree.ElementTree import Element

import numpy as np

from creek.core.errors import CreekError, LimitError

MAX_SYMBOLS = 1_000
"""A table has an entry for every pair of an attribute's symbols."""

_SAMPLES = 100
"""A smooth myCBR function becomes a piecewise linear curve of this many segments."""

_HOLDING = ("INNER_NODES_ANY", "INNER_NODES_OPTIMISTIC", "NO_INNERNODES")
"""The readings of an inner node under which it matches in full whatever lies below it."""

Points = tuple[tuple[float, float], ...]

_DIGITS = 6
"""A curve's similarities are rounded to this many decimals, to keep the text form short."""

_SIGMOID_SLOPE = 100
"""The steepness of myCBR's smooth step, over the whole range of an attribute."""

_SIGMOID_REACH = 0.1
"""Beyond this share of the range from its middle, the smooth step is all but flat."""

_JUMP_WIDTH = 1e-9
"""The relative distance between the two points of a jump: far below any measured difference."""


def symbols(desc: Element) -> list[str]:
    """Return the values that an attribute allows."""
    if desc.get("type") == "Boolean":
        return ["false", "true"]
    return sorted({symbol.attrib["value"].strip() for symbol in desc.findall("symbol")} - {""})


def parents(function: Element) -> dict[str, str]:
    """Return the parent of each node of a taxonomy that is not directly below the top."""
    above = {n.attrib["name"].strip(): n.attrib["parent"].strip() for n in function.iter("node")}
    return {child: parent for child, parent in above.items() if parent in above and parent != child}


def table(desc: Element, function: Element, notes: list[str]) -> dict[str, dict[str, float]]:
    """Return the similarity of each stated symbol to each other one.

    myCBR leaves out the zeros. They are written here, or learned figures would take their place.
    """
    name, labels = desc.attrib["name"], symbols(desc)
    if len(labels) > MAX_SYMBOLS:
        if function.find("node") is None and function.find("qsym/csym") is None:
            notes.append(
                f"{name} has too many symbols for a table, so its similarities are learned"
            )
            return {}
        raise LimitError(
            f"{name} has {len(labels):,} symbols; a table takes {MAX_SYMBOLS:,} at most."
        )
    if desc.get("mult") == "true" and function.attrib.get("mt", "PARTNER_QUERY") != "PARTNER_QUERY":
        notes.append(f"each stated member of {name} is matched with its best partner in a case")
    if function.get("type") == "Taxonomy":
        if {function.get("qconfig"), function.get("cconfig")} - {*_HOLDING}:
            notes.append(f"a class of {name} matches in full whatever lies below it")
        return _by_taxonomy(labels, function)
    # An order is saved with the table that it gives.
    given = {
        (row.attrib["name"].strip(), cell.attrib["name"].strip()): float(cell.attrib["sim"])
        for row in function.findall("qsym")
        for cell in row
    }
    return {a: {b: max(given.get((a, b), 0), 0) for b in labels if b != a} for a in labels}


def _by_taxonomy(labels: list[str], function: Element) -> dict[str, dict[str, float]]:
    """Compute the similarities that a taxonomy gives.

    A class has similarity 1 to its members. Any other two have that of their lowest common
    ancestor.
    """
    above = parents(function)
    figures = {n.attrib["name"].strip(): float(n.attrib["sim"]) for n in function.iter("node")}
    lineages = {}
    for label in labels:
        lineage = lineages[label] = [label]
        while lineage[-1] in above:
            if above[lineage[-1]] in lineage:
                raise CreekError(f'"{lineage[-1]}" lies below itself. Correct the taxonomy.')
            lineage.append(above[lineage[-1]])

    def similarity(a: str, b: str) -> float:
        common = next((node for node in lineages[a] if node in lineages[b]), None)
        if common is None:
            return float(function.attrib["sim"])
        return 1 if common in (a, b) else figures[common]

    return {a: {b: similarity(a, b) for b in labels if b != a} for a in labels}


def curve(desc: Element, function: Element, notes: list[str]) -> Points:
    """Return the points (case minus query, similarity), or none if creek's own curve must do."""
    if function.get("mode") != "DIFFERENCE":
        notes.append(f"{desc.get('name')} has no function of the difference, so ranks are compared")
        return ()
    span = float(desc.attrib["max"]) - float(desc.attrib["min"]) or 1
    points = {-span: 0.0, 0.0: 1.0, span: 0.0}
    if function.attrib["type"].startswith("Advanced"):
        points |= {float(p.attrib["x"]): float(p.attrib["y"]) for p in function.findall("point")}
    else:
        for side, sign in (("l", -1), ("r", 1)):
            shape, parameter = function.attrib[f"{side}type"], function.attrib[f"{side}param"]
            points |= {sign * x: y for x, y in _side(shape, abs(float(parameter)), span)}
    return tuple(sorted(points.items()))


def _side(shape: str, parameter: float, span: float) -> list[tuple[float, float]]:
    """Return the points of one half of a standard myCBR function, by their distance from 0."""
    if shape == "CONSTANT":
        return [(_just_past(0), parameter), (span, parameter)]
    if shape == "STEP_AT":
        return [(parameter, 1), (_just_past(parameter), 0)]
    if shape == "POLYNOMIAL_WITH":
        shares = np.linspace(0, 1, 2 if parameter == 1 else _SAMPLES + 1)[1:]
        # Closest together at the end where the curve is steep.
        shares = shares**2 if parameter > 1 else 1 - (1 - shares) ** 2
        return [(span * s, round((1 - s) ** parameter, _DIGITS)) for s in shares.tolist()]
    if shape == "SMOOTH_STEP_AT":
        around = parameter + span * np.linspace(-_SIGMOID_REACH, _SIGMOID_REACH, _SAMPLES + 1)
        distances = [_just_past(0), *around[(around > 0) & (around < span)].tolist(), span]
        steps = [(x, (x - parameter) * _SIGMOID_SLOPE / span) for x in distances]
        return [(x, round(1 / (1 + math.exp(step)), _DIGITS)) for x, step in steps]
    raise CreekError(f'"{shape}" is no function that creek knows. Choose another in myCBR.')


def _just_past(distance: float) -> float:
    """Return a point just past this one. A curve is piecewise linear, so a jump takes two."""
    return distance + max(distance, 1) * _JUMP_WIDTH
