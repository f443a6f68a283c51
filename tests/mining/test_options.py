import inspect
import math

import pytest
import typer

import creek
from creek import mining
from creek.cli import app
from creek.core.errors import CreekError
from creek.mining.registry import MINERS

ROWS = [{"seal": "worn", "leak": "yes"}] * 6 + [{"seal": "new", "leak": "no"}] * 6
COMMANDS = typer.main.get_command(app).commands["mine"].commands
REQUIRED = {"models": {"models": "P(X) :- Q(X)"}}


@pytest.mark.parametrize("name", MINERS)
def test_a_miner_names_and_describes_each_of_its_options(name):
    miner = MINERS[name]
    function = getattr(mining, miner.function)
    signature = inspect.signature(function).parameters
    assert all(parameter.kind is not parameter.VAR_KEYWORD for parameter in signature.values())
    assert all(f"    {parameter}: " in function.__doc__ for parameter in signature)
    assert {parameter.name for parameter in miner.options.parameters()} < signature.keys()


@pytest.mark.parametrize("name", MINERS)
def test_every_bound_refuses_what_lies_outside_it_and_nan(name):
    miner = MINERS[name]
    for parameter in miner.options.parameters():
        if any(end is not None for end in parameter.bounds):
            for value in -1, math.nan:
                with pytest.raises(CreekError, match=f"`{parameter.name}` .*must be"):
                    miner.load()(ROWS, **REQUIRED.get(name, {}), **{parameter.name: value})


@pytest.mark.parametrize("name", sorted(MINERS.keys() & COMMANDS.keys()))
def test_a_command_has_its_miners_options_and_no_defaults_of_its_own(name):
    flags = {flag.name: flag for flag in COMMANDS[name].params}
    for parameter in MINERS[name].options.parameters():
        if not isinstance(parameter.type, str):
            assert flags[parameter.name].default in (None, False)


def test_a_misspelt_keyword_or_a_wrong_type_is_named():
    with pytest.raises(CreekError, match="Did you mean `max_length`"):
        mining.kex(ROWS, "leak", max_lenght=2)
    with pytest.raises(CreekError, match="`tries` of `clusters` must be a whole number"):
        creek.build(ROWS, diagnosis="leak").mining.clusters(tries="4")


def test_a_knowledge_base_refuses_the_options_of_a_file():
    with pytest.raises(CreekError, match="no parameter `sheet`"):
        creek.build(ROWS, diagnosis="leak").mining.rules(sheet="Faults")


def test_the_source_may_be_named_and_a_classifier_needs_its_decision():
    assert mining.reducts(source=ROWS, decision="leak")[0].attributes == ("seal",)
    with pytest.raises(CreekError, match="Name its column with `decision`"):
        mining.naive_bayes(ROWS)


def test_options_for_tables_and_for_facts_do_not_mix():
    with pytest.raises(CreekError, match="`main` is for tables"):
        mining.foil({"kid": ["al"], "tall": ["al"]}, target="kid", main="kid")
