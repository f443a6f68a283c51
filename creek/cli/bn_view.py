"""Networks, their answers and a validation, on the terminal."""

from __future__ import annotations

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from creek.cli.terminal import bar, cautions, clipped, rest, table, text
from creek.core.wording import counted

if TYPE_CHECKING:
    from creek.bn_bridge.compare import EquivalenceClass
    from creek.bn_bridge.results import Inference, ProbabilityTable, Similarity
    from creek.bn_bridge.validation.kl_divergence import FragmentCheck, KLTest
    from creek.bn_bridge.validation.report import Validation
    from creek.bn_bridge.validation.verdicts import ArcCheck, Mend
    from creek.semnet.proposals import Proposal

_FIRST = 8
"""The faults of each kind that are shown without `--all`."""

_STATES = 3
"""The likeliest states that are shown of a variable."""

_COLUMNS = 12
"""A table with more columns would not fit a terminal."""

_LEAST_SHARE = 0.005
"""A state that is less likely is shown only with `--all`."""

_FAULTS = {"contradicted": "red", "wrong strength": "yellow", "missing": "cyan"}
_DIRECTIONS = {
    "compelled": "; the cases compel this direction",
    "reversed": "; the cases point the other way",
    "open": "",
}


def arcs_view(arcs: EquivalenceClass) -> Iterator[object]:
    """Yield a line for each arc."""
    rows = ((link.parent, "->" if link.compelled else "--", link.child) for link in arcs.links)
    yield table([">", "", ""], rows)
    compelled = sum(link.compelled for link in arcs.links)
    yield text(
        f"{counted(len(arcs.links), 'arc')}, {compelled} compelled (->). The others (--) could "
        "point either way. Even a compelled arc is causal only if nothing unrecorded drives both "
        "ends.",
        "dim",
    )


def proposals_view(proposals: Sequence[Proposal], base: str, stored: bool) -> Iterator[object]:
    """Yield what a learned network suggests."""
    if proposals:
        yield text("\nProposals", "bold")
        rows = ((p.number or "", p.summary, text(p.evidence, "dim")) for p in proposals)
        yield table([">", "", ""], rows, indent=2)
        unfiled = f"{base} is read-only, so these are not filed. `creek init` makes a copy."
        yield filed(len(proposals), base) if stored else unfiled


def filed(number: int, base: str) -> str:
    """Say where new proposals have gone."""
    return f"New proposals: {number}. See them with: creek proposals list {shlex.quote(base)}"


def table_view(found: ProbabilityTable) -> Iterator[object]:
    """Yield a row for each combination of the parents."""
    yield text(f"P({' | '.join(filter(None, (found.variable, ', '.join(found.parents))))})", "bold")
    labels = [", ".join(clipped(state, 30) for state in given) for given in found.given]
    cells = [[f"{share:.3f}" for share in row] for row in found.probabilities]
    if len(found.states) > _COLUMNS:
        rows = zip(labels, found.probabilities, strict=True)
        yield table(["", ""], ((label, _largest(found.states, row)) for label, row in rows))
    else:
        headers = ["", *(f">{clipped(state, 24)}" for state in found.states)]
        yield table(headers, ([label, *row] for label, row in zip(labels, cells, strict=True)))


def similarity_view(found: Similarity) -> Iterator[object]:
    """Yield the matrix with numbered columns; or for many values, the nearest to each."""
    rows = list(zip(found.values, found.matrix, strict=True))
    if len(rows) > _COLUMNS:
        nearest = (
            (value, _largest(found.values[:i] + found.values[i + 1 :], row[:i] + row[i + 1 :]))
            for i, (value, row) in enumerate(rows)
        )
        yield table([found.attribute, "most like"], nearest)
    else:
        headers = [">", found.attribute, *(f">{number + 1}" for number in range(len(rows)))]
        lines = (
            (number, clipped(value, 40), *(f"{share:.2f}" for share in row))
            for number, (value, row) in enumerate(rows, 1)
        )
        yield table(headers, lines)
    for one, other, likeness in found.synonyms:
        yield text(f"{one} and {other} may be codes for one thing, and match at {likeness:.2f}.")
    for stated, stored in found.overridden:
        yield text(f"The expert's table gives {stated} to {stored}.", "dim")


def _largest(states: Sequence[str], shares: Sequence[float]) -> str:
    best = sorted(zip(states, shares, strict=True), key=lambda pair: -pair[1])[:_STATES]
    return ", ".join(f"{clipped(state, 24)} {share:.2f}" for state, share in best)


def inference_view(found: Inference, full: bool) -> Iterator[object]:
    """Yield the variables that the findings move most, each with its likeliest states."""
    yield from cautions(found.notes)
    moved = [*found.moved()]
    shown = moved[: None if full else _COLUMNS]
    rows = []
    for name in shown:
        for place, state in enumerate(found.likeliest(name)[: None if full else _STATES]):
            share = found.posteriors[name][state]
            if full or share >= _LEAST_SHARE:
                shares = f"{share:.1%}", bar(share), text(f"{found.priors[name][state]:.1%}", "dim")
                rows.append(("" if place else name, clipped(state, 44), *shares))
    yield table(["variable", "state", ">now", "", ">before"], rows)
    yield from rest(len(moved) - len(shown), "--all", indent=2)


def validation_view(report: Validation, base: str | None, full: bool) -> Iterator[object]:
    """Yield the faults, worst first, with their counts and mends; then the fragments."""
    if not (report.arcs or report.fragments):
        yield "The net has no relation to test. `creek bn learn` shows what the cases hold."
        return
    tally = ", ".join(f"{number} {verdict}" for verdict, number in report.tally.items())
    yield text(f"The net against {report.cases:,} cases: {tally}.", "bold")
    groups = defaultdict(list)
    for arc in report.arcs:
        if full or arc.verdict in _FAULTS:
            groups[arc.verdict].append(arc)
    for verdict, arcs in groups.items():
        yield text(f"\n{verdict.capitalize()}", f"bold {_FAULTS.get(verdict, '')}")
        shown = arcs[: None if full else _FIRST]
        for arc in shown:
            yield from _arc(arc, base)
        yield from rest(len(arcs) - len(shown), "--all", indent=2)
    yield from _fragments(report.fragments, full)
    yield ""
    yield from (text(caveat, "dim") for caveat in report.caveats)


def _arc(arc: ArcCheck, base: str | None) -> Iterator[object]:
    yield f"  {arc.statement}"
    lines = [arc.counts, arc.reason + _DIRECTIONS[arc.direction]]
    yield table([""], ([text(line, "dim")] for line in lines if line), indent=4)
    if arc.mend and base:
        yield text(f"    {_command(arc.mend, base)}", "green")


def _command(mend: Mend, base: str) -> str:
    """Return the command that makes a mend."""
    names = [mend.subject, mend.relation, mend.object]
    verb = "unlink" if mend.strength is None else "link"
    flags = [] if mend.strength is None else ["--strength", f"{mend.strength:g}"]
    # A name such as -5 must not be read as an option.
    dashed = any(name.startswith("-") for name in names)
    arguments = [*flags, "--", *names] if dashed else [*names, *flags]
    return shlex.join(["creek", "net", verb, base, *arguments])


def _fragments(fragments: Sequence[FragmentCheck], full: bool) -> Iterator[object]:
    if not fragments:
        return
    tally = Counter(fragment.structure.verdict for fragment in fragments)
    summary = ", ".join(f"{number} {verdict}" for verdict, number in tally.items())
    yield text("\nFragments", "bold").append(f", by structure: {summary}", "not bold")
    tested = [
        f for f in fragments if full or f.structure.kl is not None or f.strengths.kl is not None
    ]
    shown = tested[: None if full else _FIRST]
    for fragment in shown:
        hidden = " (hidden)" if fragment.hidden else ""
        effects = ", ".join(fragment.effects) or "nothing recorded"
        yield f"  {', '.join(fragment.centre)}{hidden} -> {effects}; {fragment.cases:,} cases"
        tests = ("structure", fragment.structure), ("strengths", fragment.strengths)
        rows = ([text(what, "dim"), text(_outcome(test), "dim")] for what, test in tests)
        yield table(["", ""], rows, indent=4)
    yield from rest(len(fragments) - len(shown), "--all", indent=2)


def _outcome(test: KLTest) -> str:
    figures = "" if test.kl is None else f", KL {test.kl:.3g}, alpha {test.alpha:.3g}"
    return f"{test.verdict}{figures}{': ' if test.reason else ''}{test.reason}"
