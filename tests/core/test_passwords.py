import random
import socket
import sqlite3
import traceback
from urllib.parse import quote

import pytest
import typer.main

import creek
from creek.cli import app, main
from creek.core.errors import CreekError
from creek.core.passwords import holds_password, without_passwords
from creek.warehouse.sources.address import address

PIECES = ("zq7x", "kw9v")
"""Each password is these two with a mark between, so that half a leak is seen too."""


def connection_strings(host="127.0.0.1", port=1):
    def secret(mark):
        return mark.join(PIECES)

    url = f"postgresql://ann@{host}:{port}/oreda"
    return [
        *(f"postgresql://ann:{secret(mark)}@{host}:{port}/oreda" for mark in "@/:# ?"),
        f" postgresql://ann:{secret('/')}@{host}:{port}/oreda",
        *(f"{url}?password={secret(mark)}&sslmode=disable" for mark in "@/-"),
        f"{url}?dsn={quote('password=' + secret('-'))}",
        f"{url}?sslmode=disable;password={secret('-')}",
        f"{url};PWD={secret('-')}",
        f"{url}?auth={secret('-')}",
        f"mssql+pyodbc:///?odbc_connect={quote('UID=ann;PWD=' + secret('-'))}",
        f"host={host} port={port} password={secret('/')} dbname=oreda",
        f"host={host} password = '{secret(' ')}' dbname=oreda.db",
        f"password={secret('.')}",
        f"Driver={{SQL Server}};Server={host};Uid=ann;Pwd={{{secret(';')}}};",
        f"Server={host};User Id=ann;Password={secret(' ')}",
        f'Password="{secret(";")}";Data Source={host}',
        f"Pwd={secret(' ')};Server={host}",
        f"jdbc:postgresql://{host}:{port}/oreda?user=ann&password={secret('/')}",
        f"jdbc:sqlserver://{host}:{port};user=ann;password={secret('/')};encrypt=true",
        f"jdbc:oracle:thin:ann/{secret('-')}@//{host}:{port}/oreda",
        f"ann/{secret('-')}@{host}:{port}/oreda",
        f"ann:{secret('-')}@{host}/oreda",
    ]


def leaks(text):
    return any(piece in text.lower() for piece in PIECES)


@pytest.fixture
def strings():
    """They name a port of this test's own, which refuses every connection."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield connection_strings(*closed.getsockname())


@pytest.fixture
def base(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [{"wo": n, "noise": f"n{n % 2}", "cause": f"c{n % 2}"} for n in range(8)]
    return creek.build(rows, id="wo", diagnosis="cause", path="plant.creek")


@pytest.mark.parametrize("string", connection_strings())
def test_a_quoted_connection_string_loses_its_password_and_nothing_after_it(string):
    hidden = without_passwords(f'cannot use "{string}". Try again.')
    assert not leaks(hidden)
    assert hidden.endswith('". Try again.')
    assert without_passwords(hidden) == hidden


@pytest.mark.parametrize(
    "text",
    [
        "weld pass=3 bypass=open key=sheared",
        "ratio=1:2@0.7",
        "state:open/shut@70%",
        "ann@plant.example wrote to http://plant.example:8080/a",
        r"C:\exports\ann@site\orders.csv",
        "postgresql://ann:***@db/oreda?passfile=/etc/pgpass",
    ],
)
def test_other_text_is_left_alone(text):
    assert not holds_password(text)


def test_any_password_is_hidden_once_it_is_quoted_as_its_form_requires():
    rng = random.Random(0)
    for _ in range(500):
        secret = "".join(rng.choices("a ;'\"{}=&@/\\%", k=4)).join(PIECES)
        libpq = secret.replace("\\", "\\\\").replace("'", "\\'")
        for string in (
            f"host=db password='{libpq}' port=1",
            f"DSN=db;PWD={{{secret.replace('}', '}}')}}};UID=ann",
            f"mysql://ann:{quote(secret, safe='')}@db/x?token={quote(secret, safe='')}",
        ):
            assert not leaks(without_passwords(string)), string


def test_the_library_shows_no_password_even_in_a_traceback(base, strings, tmp_path):
    def mapped(string):
        (tmp_path / "map.yaml").write_text(f"source: |-\n  {string.strip()}\n")
        return creek.build("map.yaml")

    for string in strings:
        for call in (creek.build, creek.open, creek.init, base.sync, base.retain, mapped):
            with pytest.raises(CreekError) as raised:
                call(string)
            assert not leaks("".join(traceback.format_exception(raised.value))), (call, string)


def commands(command, path=()):
    below = getattr(command, "commands", None)
    if below is None:
        return [path]
    return [found for name, sub in below.items() for found in commands(sub, (*path, name))]


def run(capsys, *arguments):
    with pytest.raises(SystemExit):
        main(list(arguments))
    return "".join(capsys.readouterr())


def test_no_form_is_echoed_as_a_source_or_as_a_stray_argument(base, strings, capsys):
    for string in strings:
        for arguments in (
            [string],
            ["sync", "plant.creek", string],
            ["sync", "plant.creek", "orders.csv", string],
            ["retain", "plant.creek", string],
            ["ask", "plant.creek", string],
            ["ask", "plant.creek", "--top", string],
        ):
            assert not leaks(run(capsys, *arguments)), arguments


def test_the_advice_on_how_to_write_a_database_is_not_taken_for_a_password(base, capsys):
    shown = run(capsys, "sync", "plant.creek", "host=127.0.0.1 port=1 password=zq7x")
    assert "postgresql://USER@HOST:PORT/DATABASE" in shown


def test_no_command_echoes_or_stores_a_misplaced_connection_string(base, capsys, tmp_path):
    string = f"Server=db;Uid=ann;Pwd={'/'.join(PIECES)}"
    for path in commands(typer.main.get_command(app)):
        if path != ("serve",):
            for arguments in ([string], ["plant.creek", string], [string, "plant.creek"]):
                assert not leaks(run(capsys, *path, *arguments)), (path, arguments)
    for file in tmp_path.rglob("*"):
        assert not leaks(str(file))
        assert file.is_dir() or not leaks(file.read_bytes().decode("latin-1"))


def test_a_stored_address_has_no_password_and_keeps_what_sync_needs(strings):
    for string in strings:
        try:
            stored = address(string)
        except CreekError as error:
            stored = str(error)
        assert not leaks(stored), string
    assert (
        address("postgresql://ann@db/oreda?password=x&passfile=p&sslmode=require")
        == "postgresql://ann:***@db/oreda?passfile=p&sslmode=require"
    )


def test_a_query_with_another_servers_password_is_refused(tmp_path):
    sqlite3.connect(tmp_path / "plant.db").execute("CREATE TABLE t (a)").connection.close()
    with pytest.raises(CreekError, match="in a view"):
        creek.build(tmp_path / "plant.db", query="SELECT * FROM dblink('password=x', 'TABLE t')")
