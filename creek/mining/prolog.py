"""Rules as a Prolog program. Users' text stays text in it."""

from collections.abc import Iterable, Sequence

from creek.mining.literals import Literal, ends
from creek.warehouse.column import NOT_APPLICABLE

_PROLOG_HEAD = """\
% decision(Case, Decision, Support, Accuracy), the best rule first.
% State each cell as value(Case, Attribute, Value): one fact for each member of a set, none for an
% unknown cell, a date in days since 1970, and 'n/a' where the attribute does not apply.
:- dynamic value/3, decision/4.
"""


def program(clauses: Iterable[str], fallback: str) -> str:
    """Return a program of these clauses, with the fallback decision as a fact."""
    return "\n".join([_PROLOG_HEAD, *clauses, f"\nfallback({prolog_atom(fallback)}).\n"])


def clause(antecedent: Sequence[Literal], decision: str, support: int, accuracy: float) -> str:
    """Return one rule as a clause of `decision/4`."""
    goals = [_goal(literal, f"V{i}") for i, literal in enumerate(antecedent, 1)]
    case = "Case" if goals else "_"
    head = f"decision({case}, {prolog_atom(decision)}, {support}, {accuracy:.4f})"
    return f"{head} :-\n    " + ",\n    ".join(goals or ["true"]) + "."


def _goal(literal: Literal, value: str) -> str:
    variable = literal.variable
    fact = f"value(Case, {prolog_atom(variable.column or variable.name)}, "
    tests = []
    is_range = bool(ends(variable, literal.codes))
    alternatives = [literal.codes] if is_range else [(code,) for code in literal.codes]
    for codes in alternatives:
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
    """Spell a number for Prolog, which wants a point before an exponent."""
    digits, e, exponent = repr(number).partition("e")
    if "." not in digits:
        digits += ".0"
    return digits + e + exponent


def prolog_atom(text: str) -> str:
    r"""Return a quoted atom in ASCII, so that it loads under any encoding.

    >>> print(prolog_atom("it's 5°"))
    'it\x27\s 5\xb0\'
    """
    safe = (c if " " <= c <= "~" and c not in "'\\" else f"\\x{ord(c):x}\\" for c in text)
    return f"'{''.join(safe)}'"
