"""4ft-Miner: every rule of a stated form that holds in a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from creek.core import names
from creek.core.errors import CreekError
from creek.core.statistics import discoveries
from creek.core.wording import counted
from creek.mining.guha.cedents import Cedent, coefficients, positions
from creek.mining.guha.missing import MODES
from creek.mining.guha.quantifiers import Quantifier
from creek.mining.guha.rules import Association, Associations
from creek.mining.guha.search import Harvest, search
from creek.mining.guha.verify import Found, Sides, Task
from creek.mining.literals import Literal, Strings
from creek.mining.options import AssociationOptions
from creek.mining.parameters import takes
from creek.mining.rules import by_strongest
from creek.mining.tables import Minable, MiningTable, headers, mining_table
from creek.warehouse.coded import UNKNOWN

_LEAST_BASE = 5
_ROWS_PER_BASE = 100
"""By default a rule needs 1% of the rows, and never fewer than `_LEAST_BASE`."""


@takes(AssociationOptions)
def associations(source: Minable, options: AssociationOptions) -> Associations:
    """Find every association rule of a stated form that holds (GUHA's 4ft-Miner).

    Short antecedents come first, and among them those of `important` columns, so that Ctrl-C or
    `time_limit` still gives rules. The result then says that it is not complete.

    Args:
        source: A DataFrame, a list of dicts, a file or a table.

    >>> rows = [{"seal": "worn", "leak": "yes"}] * 9 + [{"seal": "worn", "leak": "no"}]
    >>> print(associations(rows, succedent=["leak"], confidence=0.9, base=5))
    if seal = worn then leak = yes (9 of 10)
    1 rule (implication, confidence 0.9, base 5).
    """
    chosen = Quantifier.of(
        options.quantifier,
        {"confidence": options.confidence, "margin": options.margin, "alpha": options.alpha},
    )
    mode = names.find("mode for missing cells", options.missing, MODES)
    top, fdr = options.top, options.fdr
    if fdr and mode != "delete":
        raise CreekError(f"fdr tests what was observed, so missing cannot be {mode}. Drop one.")
    if_, then, where = map(headers, (options.antecedent, options.succedent, options.condition))
    table = mining_table(
        source,
        then[0] if len(then) == 1 else None,
        attributes=[*if_, *then, *where] if if_ and then else None,
        bins=options.bins,
        blank=options.blank,
        describing=True,
        **options.reading,
    )
    # With the rows of one succedent side by side, each is counted in its own stretch of words.
    table = table.take(np.argsort(table.codes[-1], kind="stable"))
    base = options.base or max(_LEAST_BASE, len(table) // _ROWS_PER_BASE)
    sets = coefficients(table.coding, options.literals or {}, headers(options.negate))
    sides = _sides(table, if_, then, where, headers(options.important))
    lengths = options.max_length, options.max_succedent, options.max_condition
    antecedents, succedents, conditions = (
        Cedent.of(table, sets, variables, longest, base)
        for variables, longest in zip(sides, lengths, strict=True)
    )
    concluded = succedents.conjunctions(base, "succedent")
    given = conditions.conjunctions(base, "condition") if where else [()]
    task = Task.of(table.codes, antecedents, concluded, given, chosen, mode, base)

    # The control ranks all p-values, so it comes before any cut to the best.
    harvest = Harvest(np.empty(0, task.record), None if fdr else top, may_cut=not fdr)
    stop = search(task, harvest, options.time_limit, options.cluster)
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


def _sides(table: MiningTable, *columns: list[str]) -> tuple[list[int], ...]:
    """Return the variables of each side.

    By default the antecedent takes those that no other names.
    """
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
