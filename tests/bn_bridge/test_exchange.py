import numpy as np
import pytest
from pgmpy.factors.discrete import TabularCPD
from pgmpy.models import DiscreteBayesianNetwork
from pgmpy.readwrite import XMLBIFReader

from creek import CreekError
from creek.bn_bridge import Network, divergence, from_pgmpy, read, write
from creek.core.errors import StoreError
from creek.warehouse.coded import Variable
from tests.bn_bridge.networks import network_of, published

SUFFIXES = [".bif", ".bif.gz", ".xmlbif", ".net"]
AWKWARD = (
    "0", "1.5", "-2", "1e3", "two words", " padded ", "Größe", "温度", "🙂", 'say "no"', "a,b;c",
    "(x)|{y}", "50%", "// z", "back\\", "line\nbreak", "<&>", "_x0020_", "table", "table1",
    "default", "variable", "probability", "node", "a node", "states", "data", "potential",
)  # fmt: skip

HUGIN = """net { node_size = (80 40); }
% a comment about node x
node rain { label = "node y"; states = ("no rain" "50% (or more)"); }
node lawn { states = ("dry" "wet" "mud"); }
potential (rain) { data = ( 0.8 0.2 ); }
potential (lawn | rain) {
  data = (( 0.33 0.33 0.33 )  % rain=no rain
          ( 0 0.5 0.5 ));     % rain=50% (or more)
}"""


def awkward_network():
    """Each name is a variable with a parent or two, but for one that stands alone."""
    random = np.random.default_rng(0)
    variables = [Variable(name, (name, "other")) for name in AWKWARD]
    parents = [tuple(range(max(v - 2, 0), v))[::-1] for v in range(len(variables))]
    tables = [random.dirichlet([1, 1], (2,) * len(some)) for some in parents]
    alone = Variable("alone", ("<3", "3..<5", ">=5"), cuts=(3.0, 5.0))
    return Network((*variables, alone), (*parents, ()), (*tables, [1e-30, 0.25, 0.75]))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_names_tables_and_bins_survive_a_file(tmp_path, suffix):
    network = awkward_network()
    write(network, tmp_path / f"n{suffix}")
    again = read(tmp_path / f"n{suffix}")
    assert set(again.variables) == set(network.variables)
    assert divergence(network, again).total < 1e-12


@pytest.mark.parametrize("suffix", [".bif", ".bifxml", ".net"])
def test_pyagrum_reads_our_files_and_we_read_its(tmp_path, suffix):
    gum = pytest.importorskip("pyagrum")
    network = published("child")
    write(network, tmp_path / f"ours{suffix}")
    assert gum.loadBN(str(tmp_path / f"ours{suffix}")).sizeArcs() == len(network.edges)
    theirs = gum.fastBN("a{x|y|z}->b{no|yes}<-c{p|q}")
    gum.saveBN(theirs, str(tmp_path / f"theirs{suffix}"))
    expected = gum.getPosterior(theirs, target="a", evs={"b": "yes", "c": "q"}).tolist()
    found = read(tmp_path / f"theirs{suffix}").posteriors({"b": "yes", "c": "q"})["a"]
    assert list(found.values()) == pytest.approx(expected, abs=1e-5)


def test_xmlbif_holds_names_as_they_are(tmp_path):
    write(awkward_network(), tmp_path / "n.xml")
    assert XMLBIFReader(tmp_path / "n.xml").variable_states["Größe"] == ["Größe", "other"]


def test_a_hugin_file_with_comments_spaces_and_rounding(tmp_path):
    (tmp_path / "lawn.net").write_text(HUGIN)
    found = read(tmp_path / "lawn.net").posteriors({"lawn": "mud"})["rain"]
    assert found == pytest.approx({"no rain": 8 / 11, "50% (or more)": 3 / 11})


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.net", HUGIN.replace("0.8 0.2", "0.8 0.8"), r'a.net: .*"rain" adds up to 1.6'),
        ("a.net", HUGIN[: HUGIN.index("potential (lawn")], '"lawn" has no table'),
        ("a.bif", "hello", "not valid BIF"),
        ("a.xml", "<BIF>", "not valid XMLBIF"),
        ("a.bif.gz", "hello", "cannot read"),
        ("a.txt", "hello", "ends in"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(StoreError, match=message):
        read(tmp_path / name)


def test_a_file_is_overwritten_only_if_asked(tmp_path):
    write(network_of(a=("", [1])), tmp_path / "n.bif")
    with pytest.raises(CreekError, match="exists"):
        write(network_of(b=("", [1])), tmp_path / "n.bif")
    write(network_of(b=("", [1])), tmp_path / "n.bif", overwrite=True)
    assert read(tmp_path / "n.bif").names == ("b",)


def test_to_pgmpy_and_back():
    network = awkward_network()
    assert network.to_pgmpy().check_model()
    again = from_pgmpy(network.to_pgmpy())
    assert (again.variables, again.parents) == (network.variables, network.parents)
    assert all(map(np.array_equal, again.tables, network.tables))


def test_pgmpy_tables_that_list_a_parents_states_in_another_order():
    model = DiscreteBayesianNetwork([(1, 2)])
    model.add_cpds(
        TabularCPD(1, 2, [[0.5], [0.5]], state_names={1: [10, 20]}),
        TabularCPD(2, 2, [[1, 0], [0, 1]], [1], [2], {1: [20, 10], 2: ["x", "y"]}),
    )
    assert from_pgmpy(model).posteriors({1: 20})["2"] == {"x": 1, "y": 0}


def test_names_stay_text_in_a_drawing():
    network = network_of(**{'a"]\\': ("", [1]), "b&\n": ('a"]\\', [[1]])})
    assert r'n0 [label="a\"]\\",' in network.to_dot()
    assert 'n1 [label="b&amp; ",' in network.to_dot()
    assert "n0 -> n1" in network.to_dot()


BIF = """network garden { property "a } b; c"; } // a comment
variable rain { type discrete [ 3 ] { none, some, much } ; }\x20
variable lawn { type discrete [ 2 ] { dry, wet }; property position = (1, 2); } /* another */
probability ( rain ) { default 0.5, 0.3, 0.2; }\t
probability ( lawn | rain ) {
  default 0.1, 0.9;
  (some) 0.4, 0.6;
} """


def test_bif_may_have_comments_spaces_and_default_rows(tmp_path):
    (path := tmp_path / "garden.bif").write_text(BIF)
    rain, lawn = read(path).tables
    assert rain.tolist() == [0.5, 0.3, 0.2]
    assert lawn.tolist() == [[0.1, 0.9], [0.4, 0.6], [0.1, 0.9]]


def test_a_bif_in_a_code_page_is_refused_and_not_garbled(tmp_path):
    (path := tmp_path / "garden.bif").write_text(BIF.replace("lawn", "风扇"), "gbk")
    with pytest.raises(StoreError, match="line 3: the encoding is not UTF-8"):
        read(path)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("ISO-8859-1", "Größe"), ("ISO-8859-2", "łożysko"), ("GBK", "风扇"), ("UTF-16", "风扇")],
)
def test_xmlbif_is_read_in_the_encoding_that_it_declares(tmp_path, encoding, name):
    text = f"""<?xml version="1.0" encoding="{encoding}"?><BIF><NETWORK><NAME>n</NAME>
        <VARIABLE><NAME>{name}</NAME><OUTCOME>a</OUTCOME><OUTCOME>b</OUTCOME></VARIABLE>
        <DEFINITION><FOR>{name}</FOR><TABLE>0.5 0.5</TABLE></DEFINITION></NETWORK></BIF>"""
    (path := tmp_path / "n.xmlbif").write_text(text, encoding)
    assert read(path).variables[0].name == name
