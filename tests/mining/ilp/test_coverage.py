import shutil
import subprocess

import numpy as np
import pytest

from creek import mining
from creek.core.errors import CreekError, LimitError
from creek.mining.ilp import coverage, parse
from creek.mining.ilp.clauses import Atom, Clause, Not, Var
from creek.mining.ilp.coverage import Bindings, covers
from creek.mining.ilp.facts import Facts
from tests.mining.ilp.units import KEYS, units

THINGS = ["a", "it's", "Ø\n:- x", 2.0, -1.5]
ARITIES = {"p": 1, "q": 2, "r 3": 3}
X = Var("X")


def prolog(folder, program, goal):
    if not shutil.which("swipl"):
        pytest.skip("SWI-Prolog is not installed")
    (folder / "program.pl").write_text(program)
    command = ["swipl", "-q", "-g", goal, "-t", "halt", "program.pl"]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert not ran.stderr
    return ran.stdout.split()


def random_body(random):
    def atom(terms):
        predicate = str(random.choice([*ARITIES]))
        chosen = random.integers(len(terms), size=ARITIES[predicate])
        return Atom(predicate, tuple(terms[at] for at in chosen))

    terms = [X, X, Var("Y"), Var("Y"), Var("Z"), "it's"]
    body = [atom(terms) for _ in range(random.integers(1, 4))]
    if random.random() < 0.4:
        test = Atom(str(random.choice([">=", "<"])), (Var("N"), 1.0))
        body += [Atom("size", (X, Var("N"))), test]
    if random.random() < 0.5:
        body.append(Not((atom([X, Var("Y"), Var("W")]), atom([Var("W"), X]))))
    return tuple(body)


def test_coverage_of_random_clauses_is_that_of_swi_prolog(tmp_path):
    random = np.random.default_rng(0)
    plain = {
        name: [[THINGS[at] for at in row] for row in random.integers(5, size=(3**arity, arity))]
        for name, arity in ARITIES.items()
    }
    facts = Facts().add(plain | {"size": [("a", 1), ("a", -2), (2, 0.5), ("it's", 7)]})
    examples = Bindings.of({X: facts.coded(THINGS)})
    bodies = [random_body(random) for _ in range(200)]
    program = [Clause(atom) for name in facts.tuples for atom in facts.atoms(name)]
    program += [Clause(Atom("thing", (thing,))) for thing in THINGS]
    program += [Clause(Atom("holds", (float(n), X)), body) for n, body in enumerate(bodies)]
    goal = "forall((between(0, 199, N), thing(X)), (holds(N, X) -> writeln(1) ; writeln(0)))"
    text = "\n".join([":- style_check(-singleton).", *map(str, program)])
    expected = np.array(prolog(tmp_path, text, goal)) == "1"
    assert 0.2 < expected.mean() < 0.8
    assert np.concatenate([covers(facts, examples, b) for b in bodies]).tolist() == [*expected]


def test_swi_prolog_decides_an_exported_theory_alike(tmp_path):
    tables = units(150, seed=1, noise=0.1)
    theory = mining.foil(tables, **KEYS, beam=2)
    goal = "forall(between(1, 150, N), (atom_concat(units_, N, U), once(state(U, S)), writeln(S)))"
    assert len(theory) > 2
    assert prolog(tmp_path, theory.to_prolog(), goal) == [*map(str, theory.predict(tables))]


def test_a_predicate_named_like_a_built_in_one_is_exported_as_data(tmp_path, family):
    facts = {"length": family["parent"], "shell": family["female"], "is": family["daughter"]}
    program = mining.foil(facts, target="is").to_prolog()
    assert prolog(tmp_path, program, "forall(call(is, A, _), writeln(A))") == ["eve", "mary"]


def test_examples_are_split_to_stay_in_bounds_and_one_too_large_is_refused(monkeypatch):
    facts = Facts().add({"has": [(n, m) for n in range(8) for m in range(n)], "big": [5]})
    examples, (_, body) = Bindings.of({X: facts.coded(range(8))}), parse("p(X) :- has(X, Y)")
    monkeypatch.setattr(coverage, "MAX_BINDINGS", 7)
    assert covers(facts, examples, body).tolist() == [False] + [True] * 7
    monkeypatch.setattr(coverage, "MAX_BINDINGS", 6)
    with pytest.raises(LimitError, match="joining has makes 7 bindings"):
        covers(facts, examples, body)


def test_independent_parts_of_a_body_add_and_do_not_multiply(monkeypatch):
    facts = Facts().add({"has": [("a", n) for n in range(50)], "odd": range(1, 50, 2)})
    _, body = parse("p(X) :- has(X, A), has(X, B), has(X, C), odd(A), odd(B), odd(C)")
    monkeypatch.setattr(coverage, "MAX_BINDINGS", 50)
    assert covers(facts, Bindings.of({X: facts.coded(["a"])}), body).all()


@pytest.mark.parametrize("text", ["", "p(X) :-", "p(X), q(X)", "p(X) :- q(f(X))", "p(X). q(X)"])
def test_what_is_no_clause_is_refused(text):
    with pytest.raises(CreekError, match="cannot read"):
        parse(text)
