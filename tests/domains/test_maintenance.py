import pytest

import creek


@pytest.fixture(scope="module")
def maintenance():
    return creek.open("maintenance")


def test_every_failure_has_a_class_a_description_a_check_and_a_repair(maintenance):
    net = maintenance.snapshot.net
    for mode in maintenance.snapshot.schema.diagnosis.values.values():
        concept, [kind] = net.concepts[mode], net.ancestors(mode)
        assert concept.description
        assert concept.severity is not None
        is_failure = kind != "no-failure"
        assert (
            bool(net.related(mode, "tested-by") and net.related(mode, "treated-by")) == is_failure
        )


@pytest.mark.parametrize(
    ("words", "mode"),
    [
        ("fan brg rumbling", "bearing failure"),
        ("mech seal weeping", "shaft seal leak"),
        ("hyd hose burst", "hose or pipe failure"),
        ("a/c blowing warm", "air conditioning fault"),
    ],
)
def test_shop_talk_finds_its_failure_mode(maintenance, words, mode):
    assert next(iter(maintenance.ask(text=words).diagnoses)) == mode


def test_it_gives_work_orders_their_diagnoses():
    orders = [{"text": "tilt cyl leaking"}, {"text": "flat batteries"}]
    answer = creek.build(orders, text=["text"], domain="maintenance").ask(text="lift cyl leaking")
    assert (next(iter(answer.diagnoses)), answer.matches[0].id) == ("cylinder failure", "1")
