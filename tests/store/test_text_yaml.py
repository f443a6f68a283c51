"""YAML as people type and save it."""

import pytest
import yaml

from creek.core.errors import CreekError, LimitError
from creek.interchange.locate import locate
from creek.store.text import load_yaml
from creek.warehouse.formats.documents import MAX_DOCUMENT_BYTES


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "a.yaml").write_bytes(text.encode(encoding))
        return load_yaml(tmp_path / "a.yaml")

    return load


def test_scalars_stay_as_they_were_typed(load):
    typed = ["NO", "on", "1.10", "007", "null", "2020-01-01", "1e3"]
    assert load(f"NO: [{', '.join(typed)}]\nempty:") == {"NO": typed, "empty": ""}


def test_it_agrees_with_pyyamls_own_composer():
    path = locate("drilling") / "net.yaml"
    assert load_yaml(path) == yaml.load(path.read_text("utf-8"), yaml.BaseLoader)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_windows_line_ends_and_encodings_read_the_same(load, encoding):
    text = "größe: |\r\n  très\r\n  5 €\r\n"
    assert load(text, encoding) == {"größe": "très\n5 €\n"}


def test_an_alias_stands_for_its_anchor(load):
    assert load("a: &both [x, y]\nb: *both") == {"a": ["x", "y"], "b": ["x", "y"]}


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("a: 1\nb: 2\na: 3", 3, "already on line 1"),
        ("a:\n\tb: 1", 2, "tab. Use spaces"),
        ("a:\n  b: 1\n\tc: 2", 3, "tab. Use spaces"),
        ("a: 1\nb: [x, y\nc: 2\nd: 3", 2, "not closed"),
        ("a: 1\nb: 'open\nc: 2", 2, "Close the quotes"),
        ("a: 1\nb:2\nc: 3", 2, "with the space"),
        ("a: 1\nb: note: this", 2, "quote any text"),
        ("a:\n    b: 1\n  c: 2", 3, "Indent the line"),
        ("ä: ööö\nb: \x01", 2, "control character"),
        ("a: 1\n---\nb: 2", 2, "second document"),
        ("a: 1\nb: *nowhere", 2, "no &nowhere"),
        ("a: &loop [*loop]", 1, "no &loop"),
        ("a: !important note", 1, "as a tag"),
        ("```yaml\na: 1\n```", 1, "copied from a page"),
        ("a:\n  b:\xa01\n  c: 2", 2, "no-break space"),
        ("[a]: 1", 1, "key is a list"),
    ],
)
def test_a_slip_is_told_with_its_line_and_remedy(load, text, line, said):
    with pytest.raises(CreekError, match=rf"a\.yaml, line {line}: .*{said}"):
        load(text)


@pytest.mark.parametrize("opening", ["[", "[\n", "- "])
def test_deep_nesting_is_refused(load, opening):
    with pytest.raises(LimitError, match="100 levels"):
        load(opening * 100_000)


def test_aliases_that_multiply_are_refused(load):
    levels = (f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12))
    with pytest.raises(LimitError, match="aliases"):
        load("\n".join(["k0: &k0 [x]", *levels]))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.yaml").open("wb") as file:
        file.truncate(MAX_DOCUMENT_BYTES + 1)
    with pytest.raises(LimitError, match="bytes, and the limit is"):
        load_yaml(tmp_path / "a.yaml")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CreekError, match=r"gone\.yaml: cannot read"):
        load_yaml(tmp_path / "gone.yaml")
