"""An option that takes one value is refused if it is given twice. Click would keep the last."""

from collections import Counter
from typing import Any

from typer.core import TyperCommand

from creek.core.errors import CreekError


class OnceEach(TyperCommand):
    """A command whose single-valued options may each be given only once."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse a repeat, and then parse as usual."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and not getattr(option, "is_flag", False):
                raise CreekError(
                    f"{option.opts[0]} is given {'twice' if times == 2 else f'{times} times'}, "
                    "and takes one value. Give it once."
                )
        return super().parse_args(ctx, args)
