"""Networks from pgmpy, and to and from BIF, XMLBIF and Hugin NET files through it."""

import gzip
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from creek.bn_bridge.network import Network
from creek.core import names
from creek.core.arrays import Floats
from creek.core.errors import CreekError, StoreError
from creek.core.safe_files import whole_file
from creek.warehouse.bins import bin_names
from creek.warehouse.coded import Variable
from creek.warehouse.column import NOT_APPLICABLE
from creek.warehouse.formats.documents import read_unicode

_FORMATS = {
    ".bif": "BIF",
    ".xmlbif": "XMLBIF",
    ".xml": "XMLBIF",
    ".bifxml": "XMLBIF",
    ".net": "NET",
}

# A character that a format cannot hold is written as _x0020_, as SQL/XML does it.
_ESCAPE = re.compile(r"_x([0-9A-F]{4,5}|10[0-9A-F]{4})_")
_LOOKS_ESCAPED = r"_(?=x[0-9A-F]{4})"
# pgmpy's readers find their keywords inside names too.
_KEYWORD = (
    r"t(?=able[0-9eE])|d(?=efault[0-9eE])|n(?=ode$)"
    r"|^(?=(?:table|default|variable|probability|property|network|type|discrete)$)."
)
_NOT_IN_STATE = re.compile(rf"[^A-Za-z0-9_]|^[0-9](?![0-9]*$)|{_KEYWORD}|{_LOOKS_ESCAPED}")
_NOT_IN_NAME = re.compile(rf"^[0-9]|{_NOT_IN_STATE.pattern}")
_NOT_IN_TEXT = re.compile(rf"[\x00-\x1f\ufffe\uffff]|^\s|\s$|{_LOOKS_ESCAPED}")
_NOT_IN_QUOTES = re.compile(rf'["\\]|{_NOT_IN_TEXT.pattern}')

_BIF_COMMENT = re.compile(r'("[^"\n]*")|/\*.*?\*/|//[^\n]*', re.DOTALL)
_BIF_PROPERTY = re.compile(r'(?<=[{;])\s*property\s(?:"[^"]*"|[^";{}])*;')
_BIF_TABLE = re.compile(r"\bprobability\s*\([^{]*\{[^}]*\}")
_BIF_DEFAULT = re.compile(r"(?<=[{;])\s*default\s([-+0-9.eE,\s]+);")

_ROUNDING = 0.005
"""How far a probability that was rounded to two places can be off."""


def read(path: str | PathLike[str]) -> Network:
    """Return the network in a `.bif`, `.xmlbif` or `.net` file, which may be gzipped."""
    path = Path(path)
    form, text = _format(path), read_unicode(path)
    try:
        reader = {"BIF": _bif_reader, "XMLBIF": _xmlbif_reader, "NET": _net_reader}[form](text)
        model = reader.get_model()
        if not len(model):
            raise ValueError("it has no variables")
    except Exception as error:  # pgmpy's parsers fail in every way
        raise StoreError(f"{path} is not valid {form}: {error!r}. Export it again.") from error
    try:
        return _from_model(model, lambda name: _ESCAPE.sub(lambda m: chr(int(m[1], 16)), name))
    except CreekError as error:
        raise StoreError(error.note).at(str(path)) from None


def write(network: Network, path: str | PathLike[str], *, overwrite: bool = False) -> None:
    """Save `network` in the format that the suffix of `path` names."""
    path = Path(path)
    with whole_file(path, overwrite=overwrite) as draft:
        data = {"BIF": _bif, "XMLBIF": _xmlbif, "NET": _net}[_format(path)](network).encode()
        draft.write_bytes(gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)


def from_pgmpy(model: Any) -> Network:
    """Convert a pgmpy `DiscreteBayesianNetwork`. Rows that were rounded are rescaled."""
    return _from_model(model, str)


def _from_model(model: Any, spell: Callable[[Any], str]) -> Network:
    nodes = {node: position for position, node in enumerate(model.nodes)}
    cpds = {cpd.variable: cpd for cpd in model.get_cpds()}
    for node in nodes:
        if node not in cpds or set(cpds[node].variables[1:]) != set(model.predecessors(node)):
            raise CreekError(f'"{spell(node)}" has no table over its parents. Give it one.')
    states = {node: list(cpds[node].state_names[node]) for node in nodes}
    variables, parents, tables = [], [], []
    for node in nodes:
        cpd = cpds[node]
        table = np.asarray(cpd.values, np.float64)
        for axis, member in enumerate(cpd.variables):
            listed = list(cpd.state_names[member])
            if set(listed) != set(states[member]) or len(set(listed)) != table.shape[axis]:
                raise CreekError(
                    f'the table of "{spell(node)}" must list each state of "{spell(member)}" once.'
                )
            table = table.take([listed.index(state) for state in states[member]], axis)
        variables.append(_variable(spell(node), tuple(map(spell, states[node]))))
        parents.append(tuple(nodes[parent] for parent in cpd.variables[1:]))
        tables.append(_rescaled(np.moveaxis(table, 0, -1), spell(node)))
    return Network(tuple(variables), tuple(parents), tuple(tables))


def _variable(name: str, states: tuple[str, ...]) -> Variable:
    """Return a variable, with its cuts recovered from its states' names if those are bins."""
    bins = states[:-1] if states[-1] == str(NOT_APPLICABLE) else states
    with suppress(ValueError):
        cuts = tuple(float(state.removeprefix(">=").partition("..<")[0]) for state in bins[1:])
        if cuts and bin_names("number", cuts) == bins:
            return Variable(name, states, cuts=cuts)
    return Variable(name, states)


def _rescaled(table: Floats, name: str) -> Floats:
    totals = table.sum(axis=-1, keepdims=True)
    worst = totals.flat[abs(totals - 1).argmax()]
    if not abs(worst - 1) <= min(_ROUNDING * table.shape[-1], 0.1) + 1e-9:
        raise CreekError(f'a row of the table of "{name}" adds up to {worst:g}. Make it 1.')
    return table if abs(worst - 1) < 1e-12 else table / totals


def _format(path: Path) -> str:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in _FORMATS:
        raise StoreError(f"{path}: a network's file ends in {names.quoted(_FORMATS, 'or')}.")
    return _FORMATS[suffix]


def _bif_reader(text: str) -> Any:
    """Return pgmpy's reader of a BIF. It needs a line end after each block, and no `default`."""
    from pgmpy.readwrite import BIFReader

    text = _BIF_PROPERTY.sub("", _BIF_COMMENT.sub(lambda match: match[1] or " ", text))
    text = re.sub(r"\}\s*(;?)", lambda match: "};" if match[1] else "}\n", text)
    reader = BIFReader(string=_BIF_DEFAULT.sub("", text) + "\n")
    for table, block in zip(reader.variable_cpds.values(), _BIF_TABLE.findall(text), strict=True):
        if default := _BIF_DEFAULT.search(block):
            row = np.array(default[1].replace(",", " ").split(), float)
            table[:, ~table.any(axis=0)] = row.reshape(len(table), 1)
    return reader


def _xmlbif_reader(text: str) -> Any:
    from pgmpy.readwrite import XMLBIFReader

    # The text is decoded already, and pgmpy would decode it again as the declaration says.
    reader = XMLBIFReader(string=re.sub(r"\A<\?xml\s[^>]*>", "", text) + "\n")
    reader.variable_property = {}  # They are free text, on which pgmpy fails.
    return reader


def _net_reader(text: str) -> Any:
    """Return pgmpy's reader of a NET file. It cannot parse `%` comments or quoted spaces."""
    from pgmpy.readwrite import NETReader

    def plain(match: re.Match[str]) -> str:
        if match[1] is None:
            return ""
        return '"' + _escaped(re.sub(r'\\(["\\])', r"\1", match[1]), re.compile(r"\W", re.A)) + '" '

    return NETReader(string=re.sub(r'"((?:[^"\\]|\\.)*)"|%.*', plain, text + "\n"))


def _escaped(name: str, unsafe: re.Pattern[str]) -> str:
    return unsafe.sub(lambda match: f"_x{ord(match[0]):04X}_", name)


def _model(network: Network, in_name: re.Pattern[str], in_state: re.Pattern[str]) -> Any:
    variables = tuple(
        Variable(_escaped(v.name, in_name), tuple(_escaped(s, in_state) for s in v.states))
        for v in network.variables
    )
    return replace(network, variables=variables).to_pgmpy()


def _bif(network: Network) -> str:
    from pgmpy.readwrite import BIFWriter

    return str(BIFWriter(_model(network, _NOT_IN_NAME, _NOT_IN_STATE)))


def _xmlbif(network: Network) -> str:
    from pgmpy.readwrite import XMLBIFWriter

    writer = XMLBIFWriter(_model(network, _NOT_IN_TEXT, _NOT_IN_STATE))
    # pgmpy would reduce the states to ASCII, though XML holds any text.
    for variable, outcomes in zip(network.variables, writer.states.values(), strict=True):
        for state, outcome in zip(variable.states, outcomes, strict=True):
            outcome.text = _escaped(state, _NOT_IN_TEXT)
    return str(writer)


def _net(network: Network) -> str:
    from pgmpy.readwrite import NETWriter

    writer = NETWriter(_model(network, _NOT_IN_NAME, _NOT_IN_QUOTES))
    # pgmpy would round to eight places, which makes the unlikely impossible.
    tables = dict(zip(writer.variables, network.tables, strict=True))
    writer.net_cpd = lambda name: str(tables[name].tolist()).translate(
        str.maketrans("[]", "()", ",")
    )
    return str(writer)
