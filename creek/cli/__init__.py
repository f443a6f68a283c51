"""The `creek` command. A command parses, makes one library call and shows the result.

Commands import the library when they run, so that `creek --help` loads none of it.
"""

import codecs
import errno
import io
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperGroup

from creek.cli import (
    ask,
    backlog,
    bn,
    cases,
    create,
    edit,
    episodes,
    evaluate,
    exchange,
    explain,
    history,
    inspect,
    mine,
    mine_associations,
    mine_clauses,
    mine_learners,
    mine_virtual,
    overview,
    prepare,
    proposals,
    retain,
    serve,
    sync,
)
from creek.cli.dialect import COMMAND_LINE
from creek.cli.terminal import showing_progress
from creek.core import memory
from creek.core.errors import CreekError
from creek.core.messages import Note, worded
from creek.core.passwords import holds_password, without_passwords
from creek.core.version import VERSION


class _PasswordHidingGroup(TyperGroup):
    """The group of all commands, which hides passwords in usage errors.

    Such an error quotes the stray argument, which may be a connection string.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        self._secrets = [argument for argument in args if holds_password(argument)]
        with self._hiding():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with self._hiding():
            return super().invoke(ctx)

    @contextmanager
    def _hiding(self) -> Iterator[None]:
        """Hide each secret argument whole, since only then is it clear where its password ends."""
        try:
            yield
        except Exception as error:  # Where Typer keeps its usage errors depends on its version.
            if hasattr(error, "format_message") and hasattr(error, "message"):
                for secret in self._secrets:
                    for quoted in (secret, repr(secret)[1:-1]):
                        error.message = error.message.replace(quoted, without_passwords(secret))
                error.message = without_passwords(error.message)
            raise


app = typer.Typer(
    cls=_PasswordHidingGroup,
    help="Find past failures like a new one: their causes, their fixes, and why they match.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
net = typer.Typer(help="Look at the semantic net, and change it.", no_args_is_help=True)
for group in (inspect.net, edit.net, exchange.net):
    net.add_typer(group)
for commands in (
    ask,
    explain,
    overview,
    retain,
    sync,
    create,
    episodes,
    exchange,
    history,
    evaluate,
    serve,
):
    app.add_typer(commands.app)
cases.app.add_typer(backlog.app)
cases.app.add_typer(retain.cases)
mine.app.add_typer(mine_associations.app)
mine.app.add_typer(mine_learners.app)
mine.app.add_typer(mine_virtual.app)
mine.app.add_typer(mine_clauses.app)
app.add_typer(net, name="net")
app.add_typer(cases.app, name="cases")
app.add_typer(proposals.app, name="proposals")
app.add_typer(bn.app, name="bn")
app.add_typer(mine.app, name="mine")
app.add_typer(prepare.app, name="prepare")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"creek {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def _require_text(arguments: list[str]) -> None:
    """Refuse an argument that is not valid UTF-8, unless it is the name of a file."""
    for number, argument in enumerate(arguments, 1):
        if re.search("[\ud800-\udfff]", argument) and not os.path.exists(argument):  # noqa: PTH110
            raise CreekError(f"argument {number} is not text in UTF-8. Type it again.")


class _CommandLineFormatter(logging.Formatter):
    """Words the remedies of a logged note as flags and commands."""

    def format(self, record: logging.LogRecord) -> str:
        if isinstance(record.msg, Note):
            return worded(record.msg, COMMAND_LINE)
        return super().format(record)


@contextmanager
def _showing_warnings() -> Iterator[None]:
    """Print the library's warnings to standard error, for the length of one command."""
    logger, handler = logging.getLogger("creek"), logging.StreamHandler()
    handler.setFormatter(_CommandLineFormatter())
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def _refuse_input(_: UnicodeError) -> NoReturn:
    raise CreekError("standard input is not text in UTF-8. Save it as UTF-8.")


def main(arguments: list[str] | None = None) -> None:
    """Run one command. Bad input exits with 2, and Ctrl-C with 130."""
    memory.collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe or a file would get a code page, which lacks most characters.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        codecs.register_error("creek.input", _refuse_input)
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="creek.input")
    try:
        _require_text(sys.argv[1:] if arguments is None else arguments)
        try:
            with showing_progress(), _showing_warnings():
                app(arguments, prog_name="creek")
        finally:
            sys.stdout.flush()
    except CreekError as error:
        print(f"error: {error.worded(COMMAND_LINE)}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC, errno.EFBIG):
            raise
        # Or Python would try the rest of the output again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:
            sys.exit(1)
        print(f"error: cannot write: {error.strerror}. Free some disk space.", file=sys.stderr)
        sys.exit(2)
