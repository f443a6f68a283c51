"""No result takes the place of what it was made from, even with `--overwrite`."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from creek.core.errors import CreekError, StoreError
from creek.interchange.locate import locate
from creek.warehouse.options import ReadOptions
from creek.warehouse.sources.address import is_url, local_path, parsed


def refuse_own_input(output: Path, *sources: object) -> None:
    """Stop if `output` is, under whatever name, a file or a folder that one of `sources` reads."""
    if not os.path.exists(output):  # noqa: PTH110 (Path.exists may raise)
        return
    named = (source for source in sources if isinstance(source, str | os.PathLike))
    for path in (path for source in named for path in _paths(source)):
        with contextlib.suppress(OSError):
            if output.samefile(path):
                raise StoreError(
                    f"{output} is read to make this result, and is never replaced by it. "
                    "Choose another name."
                )


def _paths(source: str | os.PathLike[str], may_be_mapping: bool = True) -> Iterator[Path]:
    from creek.warehouse.sources.folder import table_files
    from creek.warehouse.sources.mapping import source_map

    # A source that is at fault is left for its reader to explain.
    with contextlib.suppress(CreekError, OSError):
        if is_url(source):
            if (url := parsed(str(source))).get_backend_name() == "sqlite":
                yield local_path(url.database or "")
            return
        yield (path := locate(source))
        if path.is_dir():
            yield from (*table_files(path), *path.glob("*.y*ml"))
        elif may_be_mapping:
            yield from _paths(source_map(path, ReadOptions()).source, may_be_mapping=False)
