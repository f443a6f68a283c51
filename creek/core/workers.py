"""Independent pieces of work, on this machine's threads or on a Dask cluster."""

import os
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase

Shared = TypeVar("Shared")
Piece = TypeVar("Piece")
Done = TypeVar("Done")

PATIENCE = 10
"""Seconds to wait for a cluster to answer, or to have a worker."""

_QUEUED_PER_THREAD = 2
"""One piece runs while the next waits. More would only hold memory."""


@contextmanager
def pool(
    work: Callable[[Shared, Piece], Done], shared: Shared, cluster: str | None = None
) -> Iterator[Callable[[Iterable[Piece]], Iterator[Done]]]:
    """Yield a function that maps pieces to `work(shared, piece)`, in their order.

    Pieces are drawn only a few ahead of the results. `cluster` is the address of a Dask
    scheduler; `shared` travels to it once, and a lost worker's pieces are done again.

    >>> with pool(pow, 2) as spread:
    ...     list(spread([3, 4, 5]))
    [8, 16, 32]
    """
    if cluster is not None:
        with _client(cluster) as client:
            yield _on_cluster(client, work, shared)
        return
    threads = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    executor = ThreadPoolExecutor(threads)

    def spread(pieces: Iterable[Piece]) -> Iterator[Done]:
        jobs = (executor.submit(work, shared, piece) for piece in pieces)
        return (job.result() for job in _ahead(jobs, threads or 1))

    try:
        yield spread
    finally:
        executor.shutdown(cancel_futures=True)


def _ahead(jobs: Iterator[Any], threads: int) -> Iterator[Any]:
    """Yield each job once enough later ones have been started to keep the threads busy."""
    started: deque[Any] = deque()
    for job in jobs:
        started.append(job)
        if len(started) > _QUEUED_PER_THREAD * threads:
            yield started.popleft()
    yield from started


def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise CreekError(
            "a cluster needs Dask.",
            Phrase('Install creek with its "cluster" extra, or leave out {}.', Option("cluster")),
        ) from error
    try:
        return Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CreekError(
            f'no Dask scheduler answers at "{address}". Give the address that `dask scheduler` '
            "prints, such as tcp://HOST:8786."
        ) from error


def _on_cluster(
    client: Any, work: Callable[[Shared, Piece], Done], shared: Shared
) -> Callable[[Iterable[Piece]], Iterator[Done]]:
    import cloudpickle
    from distributed import KilledWorker

    def threads() -> int:
        try:
            client.wait_for_workers(1, PATIENCE)
        except TimeoutError as error:
            raise CreekError("the cluster has no workers. Start one with `dask worker`.") from error
        return sum(client.nthreads().values())

    def result(job: Any) -> Done:
        while True:
            try:
                return job.result(PATIENCE)
            except TimeoutError:
                if job.status == "error":
                    raise
                threads()  # Without workers, the wait would never end.
            except KilledWorker as error:
                raise CreekError(
                    "every worker that took one piece of this task died. See the workers' logs, "
                    "and check that they have enough memory."
                ) from error

    # A task and not scattered data, so that the scheduler can restore it when a worker is lost.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        held = client.submit(pickle.loads, cloudpickle.dumps(shared), pure=False)

    def start(piece: Piece) -> Any:
        # In a closure, since Dask would look inside an argument for tasks and keys.
        return client.submit(lambda arrived: work(arrived, piece), held, pure=False)

    return lambda pieces: map(result, _ahead(map(start, pieces), threads()))
