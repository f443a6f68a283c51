from dataclasses import replace

import pytest

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import Case, Standing
from creek.inspection.check import check
from creek.interchange.locate import locate
from creek.store.text import read_folder


@pytest.fixture(scope="module")
def car():
    return read_folder(locate("car"))


def faults_with(snapshot, id_, **fields):
    attribute = Attribute(**dict(snapshot.schema[id_]) | fields)
    schema = Schema({**snapshot.schema.attributes, id_: attribute})
    return check(replace(snapshot, schema=schema)).faults


def test_a_sound_knowledge_base_has_no_faults(car):
    assert str(check(car)) == "car: no faults"


def test_a_wide_interval_overlaps_each_one_inside_it(car):
    intervals = {"all": (None, 99), "a": (1, 2), "b": (2, 3), "high": (99, None), "back": (5, 4)}
    faults = faults_with(car, "battery-voltage", intervals=intervals)
    assert [fault.message.split(". ")[0] for fault in faults] == [
        'battery-voltage: "a" [1, 2] overlaps "all" [null, 99]',
        'battery-voltage: "b" [2, 3] overlaps "all" [null, 99]',
        'battery-voltage: "back" [5, 4] holds nothing',
    ]


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"role": "diagnosis"}, "form"),
        ({"name": "ID"}, "repeated-name"),
        ({"intervals": {"dim-lights": (0, 1)}}, "interval"),
        ({"similarities": {"dim-lights": {"no-lights": 1}}}, "unknown-value"),
        ({"values": {"dim-lights": "dim-lights", "bright-lights": "gone"}}, "dangling-name"),
        ({"values": {"dim-lights": "dim-lights", "bright-lights": "clear-fuel"}}, "repeated-name"),
    ],
)
def test_an_unsound_attribute_is_one_fault(car, fields, kind):
    assert [fault.kind for fault in faults_with(car, "lights", **fields)] == [kind]


def test_a_value_outside_the_net_is_told_once_with_its_cases(car):
    cells = {"has-observation": ("black-smoke", "blue-smoke"), "battery-voltage": "flat"}
    standing = Standing(relevance={"gone": ("sufficient", "necessary")})
    new = {"x10": Case("x10", cells), "x9": Case("x9", cells, standing)}
    found = check(replace(car, cases=car.cases.changed(new, car.schema.kinds)))
    assert found.to_frame().kind.tolist() == ["dangling-name", "unknown-value", "unknown-value"]
    assert found.faults[1].message.startswith('case x9 and 1 more: no value "blue-smoke"')
    assert found.summary == "car: 3 errors"
