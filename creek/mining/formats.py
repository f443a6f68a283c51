"""Rules for other programs. Users' text stays text in each."""

import os
from pathlib import Path

from creek.core import names
from creek.core.safe_files import csv_text, write_text
from creek.mining.literals import Literal, ends
from creek.mining.rules import RuleSet
from creek.warehouse.column import NOT_APPLICABLE

_PROLOG_HEAD = """\
% decision(Case, Decision, Support, Accuracy), the best rule first.
% State each cell as value(Case, Attribute, Value): one fact for each member of a set, none for an
% unknown cell, a date in days since 1970, and 'n/a' where the attribute does not apply.
:- dynamic value/3, decision/4.
"""


def save(rules: RuleSet, path: str | os.PathLike[str], *, overwrite: bool) -> None:
    """Write the format that the suffix names."""
    formats = {".txt": to_text, ".csv": to_csv, ".json": RuleSet.to_json, ".pl": to_prolog}
    suffix = names.find("format for rules", Path(path).suffix, formats)
    write_text(Path(path), formats[suffix](rules), overwrite=overwrite)


def to_text(rules: RuleSet) -> str:
    """A line for each rule."""
    return "\n".join([*rules.lines(), ""])


def to_csv(rules: RuleSet) -> str:
    """`to_frame`, safe to open in a spreadsheet."""
    frame = rules.to_frame()
    return csv_text([frame.columns, *frame.itertuples(index=False)])


def to_prolog(rules: RuleSet) -> str:
    """A clause for each rule, and the fallback as a fact."""
    clauses = [_PROLOG_HEAD]
    for rule in rules:
        goals = [_goal(literal, f"V{i}") for i, literal in enumerate(rule.antecedent, 1)]
        decision = prolog_atom(rule.succedent.states[0])
        head = f"decision({'Case' if goals else '_'}, {decision}, {rule.a}, {rule.accuracy:.4f})"
        clauses.append(f"{head} :-\n    " + ",\n    ".join(goals or ["true"]) + ".")
    return "\n".join([*clauses, f"\nfallback({prolog_atom(rules.fallback)}).\n"])


def _goal(literal: Literal, value: str) -> str:
    variable = literal.variable
    fact = f"value(Case, {prolog_atom(variable.column or variable.name)}, "
    tests = []
    for codes in [literal.codes] if ends(variable, literal.codes) else zip(literal.codes):
        state = variable.states[codes[0]]
        if bounds := ends(variable, codes):
            limits = zip((">=", "<"), bounds, strict=True)
            within = (
                f"{value} {sign} {prolog_number(end)}" for sign, end in limits if end is not None
            )
            tests.append(", ".join([f"number({value})", *within]))
        elif variable.member is not None and codes[0] != variable.not_applicable:
            member = prolog_atom(variable.member)
            lacking = f"{value} \\== 'n/a', \\+ {fact}{member})"
            tests.append(f"{value} == {member}" if codes[0] else lacking)
        elif literal.kind == "number" and state != str(NOT_APPLICABLE):
            tests.append(f"number({value}), {value} =:= {prolog_number(float(state))}")
        else:
            tests.append(f"{value} == {prolog_atom(state)}")
    test = tests[0] if len(tests) == 1 else f"({' ; '.join(tests)})"
    return f"once(({fact}{value}), {test}))"


def prolog_number(number: float) -> str:
    """Prolog wants a point before an exponent."""
    digits, e, exponent = repr(number).partition("e")
    return digits + ".0" * ("." not in digits) + e + exponent


def prolog_atom(text: str) -> str:
    r"""A quoted atom in ASCII, so that it loads under any encoding.

    >>> print(prolog_atom("it's 5°"))
    'it\x27\s 5\xb0\'
    """
    safe = (c if " " <= c <= "~" and c not in "'\\" else f"\\x{ord(c):x}\\" for c in text)
    return f"'{''.join(safe)}'"
