"""4ft-Miner: every rule of a stated form that holds in a table."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from creek.core import names
from creek.core.errors import CreekError
from creek.core.statistics import discoveries
from creek.core.wording import counted
from creek.mining.guha.cedents import Cedent, coefficients, positions
from creek.mining.guha.conjunctions import MAX_RESULTS
from creek.mining.guha.missing import MODES
from creek.mining.guha.quantifiers import Quantifier
from creek.mining.guha.rules import Association, Associations
from creek.mining.guha.search import Harvest, search
from creek.mining.guha.verify import Found, Sides, Task
from creek.mining.literals import Literal, Strings
from creek.mining.rules import by_strongest
from creek.mining.tables import Minable, MiningTable, headers, mining_table
from creek.warehouse.coded import DEFAULT_BINS, UNKNOWN

Columns = Sequence[Hashable] | None

_LEAST_BASE = 5


def associations(
    source: Minable,
    succedent: Columns = None,
    *,
    antecedent: Columns = None,
    condition: Columns = None,
    max_length: int = 3,
    max_succedent: int = 1,
    max_condition: int = 1,
    quantifier: str = "implication",
    confidence: float | None = None,
    margin: float | None = None,
    alpha: float | None = None,
    base: int | None = None,
    literals: Mapping[Any, str] = {},
    negate: Columns = None,
    missing: str = "delete",
    important: Columns = None,
    top: int | None = None,
    fdr: float | None = None,
    time_limit: float | None = None,
    cluster: str | None = None,
    bins: int | None = DEFAULT_BINS,
    **reading: Any,
) -> Associations:
    """All the rules that hold, unless `top` or `fdr` cuts them; see docs/associations.md.

    Short antecedents come first, and among them those of `important` columns, so that Ctrl-C or
    `time_limit` still gives rules. The result then says that it is not complete.

    >>> rows = [{"seal": "worn", "leak": "yes"}] * 9 + [{"seal": "worn", "leak": "no"}]
    >>> print(associations(rows, succedent=["leak"], confidence=0.9, base=5))
    if seal = worn then leak = yes (9 of 10)
    1 rule (implication, confidence 0.9, base 5).
    """
    chosen = Quantifier.of(quantifier, confidence=confidence, margin=margin, alpha=alpha)
    mode = names.find("mode for missing cells", missing, MODES)
    require_counts(max_length=max_length, max_succedent=max_succedent, max_condition=max_condition)
    require_counts(base=base, top=top)
    _check_limits(fdr, mode, time_limit)
    if_, then, where = map(headers, (antecedent, succedent, condition))
    table = mining_table(
        source,
        then[0] if len(then) == 1 else None,
        attributes=[*if_, *then, *where] if if_ and then else None,
        bins=bins,
        describing=True,
        **reading,
    )
    # With the rows of one succedent side by side, each is counted in its own stretch of words.
    table = table.take(np.argsort(table.codes[-1], kind="stable"))
    base = base or max(_LEAST_BASE, len(table) // 100)
    sets = coefficients(table.coding, literals, headers(negate))
    sides = _sides(table, if_, then, where, headers(important))
    antecedents, succedents, conditions = (
        Cedent.of(table, sets, variables, longest, base)
        for variables, longest in zip(
            sides, (max_length, max_succedent, max_condition), strict=True
        )
    )
    concluded = succedents.conjunctions(base, "succedent")
    given = conditions.conjunctions(base, "condition") if where else [()]
    task = Task.of(table.codes, antecedents, concluded, given, chosen, mode, base)

    # The control ranks all p-values, so it comes before any cut to the best.
    remedy = "Raise the thresholds" + ("." if fdr else ", or keep the best with --top N.")
    harvest = Harvest(np.empty(0, task.record), None if fdr else top, remedy)
    stop = search(task, harvest, time_limit, cluster)
    found, notes = harvest.best(), [str(stop)] if stop else []
    if fdr:
        hypotheses = antecedents.possible * succedents.possible * max(conditions.possible, 1)
        passed = discoveries(np.exp(chosen.log_p(found["table"].T)), fdr, hypotheses)
        found = found[passed]
        notes.append(f"Dropped at a false-discovery rate of {fdr:g}: {(~passed).sum():,} rules.")
    if top and (harvest.bar or len(found) > top):
        notes.append(f"Cut to the top {top:,}: more rules hold.")
    rules = tuple(_rules(found[:top], chosen, antecedents.literals, concluded, given))
    if mode == "delete" and (table.codes == UNKNOWN).any():
        rules = tuple(_with_left_out(rules, table))
        notes += _left_out_notes(rules)
    decides = not chosen.is_negative and all(len(side[0].codes) == 1 for side in concluded)
    return replace(
        _rule_set(rules, table, decides),
        notes=(*table.notes, *notes),
        task=f"{chosen}, base {base:,}",
        measure=chosen.measure_name,
        stopped=stop.cause if stop else None,
    )


def require_counts(**counts: int | None) -> None:
    """Refuse a length or a number of rows or rules that is not whole and positive."""
    for name, value in counts.items():
        if value is not None and not (isinstance(value, int | np.integer) and value >= 1):
            raise CreekError(f"{name} must be a whole number, 1 or more, and is {value}.")
    if (counts.get("top") or 0) > MAX_RESULTS:
        raise CreekError(f"a result holds at most {MAX_RESULTS:,} rules. Lower top.")


def _check_limits(fdr: float | None, mode: str, time_limit: float | None) -> None:
    if fdr is not None and not 0 < fdr < 1:
        raise CreekError(f"fdr must lie between 0 and 1, and is {fdr}.")
    if fdr and mode != "delete":
        raise CreekError(f"fdr tests what was observed, so missing cannot be {mode}. Drop one.")
    if time_limit is not None and not time_limit > 0:
        raise CreekError(f"time_limit must be above 0 seconds, and is {time_limit}.")


def _sides(table: MiningTable, *columns: list[str]) -> tuple[list[int], ...]:
    """The variables of each side. By default the antecedent takes those that no other names."""
    antecedent, succedent, condition, important = (positions(table.coding, c) for c in columns)
    free = [v for v in range(len(table.variables)) if v not in condition]
    antecedent = antecedent or [v for v in free if v not in succedent] or free
    first = [v for v in important if v in antecedent]
    if not antecedent or not (succedent or free):
        raise CreekError("the condition takes every column. Leave some for the rules.")
    return list(dict.fromkeys(first + antecedent)), succedent or free, condition


def _rules(
    found: Found,
    quantifier: Quantifier,
    literals: Sequence[Literal],
    succedents: Sides,
    conditions: Sides,
) -> Iterator[Association]:
    fields = (found[name].tolist() for name in ("antecedent", "succedent", "condition", "table"))
    measures = quantifier.measure(found["merit"]).tolist()
    for numbers, s, condition, (a, b, c, d), measure in zip(*fields, measures, strict=True):
        succedent, given = succedents[s], conditions[condition]
        antecedent = (*[literals[n] for n in numbers if n >= 0], *given)
        yield Association(antecedent, succedent[0], a, b, c, d, measure, succedent[1:], given)


def _with_left_out(rules: Sequence[Association], table: MiningTable) -> Iterator[Association]:
    """Give each rule the number of rows that deleting missing cells kept out of its table."""
    strings = Strings(table.codes)

    @cache
    def rows_with(*literals: Literal) -> int:
        return strings.matching(literals).bit_count()

    for rule in rules:
        left_out = rows_with(*rule.given) - (rule.a + rule.b + rule.c + rule.d)
        concluded = rows_with(*rule.given, rule.succedent, *rule.also) - (rule.a + rule.c)
        yield replace(rule, left_out=left_out, left_out_with_succedent=concluded)


def _left_out_notes(rules: Sequence[Association]) -> Iterator[str]:
    if left_out := [rule.left_out for rule in rules if rule.left_out]:
        yield (
            f"Rows with a missing cell are left out of a, b, c and d in {len(left_out):,} of "
            f"{counted(len(rules), 'rule')}: up to {counted(max(left_out), 'row')}. "
            "Coverage counts every row with the succedent."
        )


def _rule_set(rules: tuple[Association, ...], table: MiningTable, decides: bool) -> Associations:
    if decides and table.coding.decided:
        return Associations.of(rules, table.take(table.decisions != UNKNOWN), by_strongest)
    return Associations.undecided(rules, table.coding)
