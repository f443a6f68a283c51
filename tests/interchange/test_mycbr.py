import math
import zipfile
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

import creek
from creek import CreekError
from creek.cases.retrieve.local_similarity import NEARLY
from creek.core.errors import LimitError
from creek.interchange import mycbr, mycbr_measures
from creek.interchange.foreign import read_foreign
from tests.data import shared

PARTIAL = 1 / 1.27  # What a case that lacks a finding can score at most.
MODEL = """<Project><svs><sv name="_unknown_"/></svs><model><concept name="Pump">
<desc name="Seal" type="Symbol" mult="false">
  <symbol value="lip"/><symbol value="face"/><symbol value="gland"/>
  <fct name="idle" type="Symbol"><qsym name="lip"><csym name="gland" sim="0.9"/></qsym></fct>
  <fct name="f" type="OrderedSymbol"><qsym name="lip"><csym name="face" sim="0.6"/></qsym></fct>
</desc>
<desc name="Head" type="Integer" min="0" max="100" mult="false">
  <fct name="f" type="Integer" mode="DIFFERENCE" ltype="POLYNOMIAL_WITH" lparam="1.0"
       rtype="CONSTANT" rparam="0.25"/>
</desc>
<desc name="Built" type="Date" format="dd/MM/yyyy" mult="false"/>
<amalgam name="a" type="WEIGHTED_SUM" active="true">
  <entry name="Seal" active="true" fct="f" weight="{seal}"/>
  <entry name="Head" active="true" fct="f" weight="{head}"/>
  <entry name="Built" active="false" fct="f" weight="1"/>
</amalgam></concept></model></Project>"""
CASES = """<Project><instances name="Pump">
<instance id="a"><att name="Seal" value="face"/><att name="Head" value="80"/>
  <att name="Built" value="03/04/2020"/></instance>
<instance id="b"><att name="Seal" value="gland"/><att name="Head" value="40"/>
  <att name="Built" value="Sun Mar 01 00:00:00 CET 2020"/></instance>
<instance id="c"><att name="Seal" value="_unknown_"/><att name="Head" value="10"/></instance>
<instance id="query"/>
</instances><cb name="x"><case name="a"/><case name="b"/><case name="c"/></cb></Project>"""


def project(tmp_path, model=MODEL, seal=1, head=1):
    with zipfile.ZipFile(path := tmp_path / "pumps.prj", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pumps.myCBR", model.format(seal=seal, head=head))
        archive.writestr("pumps.myCB", CASES)
    return path


@pytest.mark.parametrize(("seal", "head"), [(9, 1), (1, 9)])
def test_the_expert_s_weights_and_tables_decide_the_scores(tmp_path, seal, head):
    kb = creek.init()
    kb.import_(project(tmp_path, seal=seal, head=head))
    local = {"a": (0.6, 0.25), "b": (0, 0.9), "c": (0, 0.6)}
    expected = {id_: PARTIAL * (seal * s + head * h) / 10 for id_, (s, h) in local.items()}
    matches = kb.ask({"Seal": "lip", "Head": 50}).matches
    assert {match.id: match.score for match in matches} == pytest.approx(expected)


def test_cases_are_those_of_a_case_base_with_their_dates_and_unknowns(tmp_path):
    kb = creek.init()
    kb.import_(project(tmp_path))
    assert set(kb.cases) == {"a", "b", "c"}
    assert kb.cases["a"]["Built"] == "2020-04-03"
    assert kb.cases["b"]["Built"] == "2020-03-01"
    assert "Seal" not in kb.cases["c"]
    assert kb.import_(project(tmp_path)).action == "none"


def test_a_project_s_measures_join_cases_that_are_already_here(tmp_path):
    records = [{"SEAL": "FACE", "head": 50}, {"SEAL": "LIP", "head": 90}]
    kb = creek.build(records, findings=["SEAL", "head"])
    kb.import_(project(tmp_path, seal=3))
    seal = kb.snapshot.attribute("seal")
    assert (seal.weight, seal.similarities["LIP"]) == (3, {"FACE": 0.6, "gland": 0})
    assert kb.cases["a"]["SEAL"] == "FACE"


@pytest.mark.parametrize(
    ("shape", "parameter", "definition"),
    [
        ("CONSTANT", 0.3, lambda d: 0.3),
        ("STEP_AT", 20, lambda d: d <= 20),
        ("POLYNOMIAL_WITH", 0.5, lambda d: (1 - d / 200) ** 0.5),
        ("POLYNOMIAL_WITH", 30, lambda d: (1 - d / 200) ** 30),
        ("SMOOTH_STEP_AT", 50, lambda d: 1 / (1 + math.exp((d - 50) * 100 / 200))),
    ],
)
def test_a_curve_follows_the_function_s_definition(shape, parameter, definition):
    left = -parameter if "STEP" in shape else parameter
    function = fromstring(
        f'<fct type="Float" mode="DIFFERENCE" ltype="{shape}" lparam="{left}" '
        f'rtype="{shape}" rparam="{parameter}"/>'
    )
    points = mycbr_measures.curve(fromstring('<desc min="100" max="300"/>'), function, [])
    differences = np.arange(-200, 200.5, 0.5)
    expected = [float(definition(abs(d))) if d else 1 for d in differences]
    assert np.interp(differences, *np.transpose(points)) == pytest.approx(expected, abs=0.003)


def test_a_damaged_or_swollen_project_is_refused(tmp_path, monkeypatch):
    for old, new in [('max="100"', ""), ('sim="0.6"', 'sim="7"'), ("</model>", "")]:
        with pytest.raises(CreekError, match=r"pumps\.prj"):
            read_foreign(project(tmp_path, MODEL.replace(old, new)))
    monkeypatch.setattr(mycbr, "MAX_DOCUMENT_BYTES", 1_000)
    with pytest.raises(LimitError, match="unpacks to"):
        read_foreign(project(tmp_path))


@pytest.fixture(scope="module")
def cars():
    kb = creek.init()
    kb.import_(shared("mycbr-used-cars/used_cars_flat.prj"))
    return kb


def test_the_sample_project_scores_every_case_as_its_file_says(cars):
    query = {"Manufacturer": "audi", "Model": "golf", "Body": "coupe", "Price": 20_000}
    matches = cars.ask(query, k=956).matches
    for match in matches:
        car = cars.cases[match.id]
        maker = {"audi": 1, "mercedes-benz": 0.5, "vw": 0.3, "bmw": 0.3}[car["Manufacturer"]]
        model = {"golf": 1, "passat": 0.25}.get(car["Model"], 0)
        body = {"coupe": 1, "fastback": 0.2, "station_wagon": 0.5, "sedan": 0.7}.get(car["Body"], 0)
        price = 1 - abs(car["Price"] - 20_000) / 99_999
        total = 7 * maker + 5 * model + 5 * body + 7 * min(price, NEARLY)
        assert match.score == pytest.approx(PARTIAL * total / 24)
    assert len(matches) == 956


def test_a_taxonomy_decides_for_a_set_too(cars):
    scores = {}
    for match in cars.ask({"Color": "dark_blue"}, k=956).matches:
        scores[cars.cases[match.id]["Color"]] = match.score
    assert scores["light_blue",] == pytest.approx(PARTIAL * 0.5)
    assert scores["blue",] == pytest.approx(PARTIAL * NEARLY)
    assert not scores.get(("red",))


def test_a_class_of_a_taxonomy_limits_a_search(cars):
    matches = cars.ask({"Gas": "diesel"}, where={"Model": "BMW"}, k=956).matches
    assert {cars.cases[match.id]["Manufacturer"] for match in matches} == {"bmw"}
