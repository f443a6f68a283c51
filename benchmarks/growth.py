"""How each feature's processor time and peak memory grow with the cases. Linux only.

python -m benchmarks.growth [ROWS]... [--table mixed] [--door library] [--only PATTERN]
"""

import argparse
import http.client
import json
import multiprocessing
import os
import re
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import creek
from benchmarks.features import FEATURES, Feature, Scene, ask
from benchmarks.tables import TABLES
from benchmarks.timing import print_table

WARM_UP_ROWS = 100
NOISE = 0.01
"""In a growth factor, shorter times count as so many seconds."""
USUAL = "^(?!.*(Excel|RDF))"
"""Those two formats are so much slower that they want smaller sizes."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def peak(pid: int) -> float:
    """The most megabytes that a process has held. `getrusage` would count its parent's too."""
    _, _, rest = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")
    return int(rest.split()[0]) / 1024 if rest else 0


def spent(pid: int) -> float:
    """A running process's processor seconds, by the clock that `clock_getcpuclockid` gives."""
    return time.clock_gettime(~pid << 3 | 2)


def limit(pid: int, seconds: int) -> None:
    """End a process when it has worked for so much longer."""
    most = int(spent(pid)) + seconds + 1
    resource.prlimit(pid, resource.RLIMIT_CPU, (most, most))


def library(feature: Feature, scene: Scene, cap: int) -> Cost:
    """The call alone, with its libraries loaded."""
    start = time.process_time()
    limit(os.getpid(), cap)
    feature.library(scene)
    return Cost(time.process_time() - start, peak(os.getpid()))


def command(feature: Feature, scene: Scene, cap: int) -> Cost:
    """The whole process."""
    words, rest = feature.command(scene)
    line = [sys.executable, "-m", "creek", *shlex.split(words), scene.path, *map(str, rest)]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        limit(child.pid, cap)
        megabytes = 0.0
        while child.poll() is None:
            megabytes = max(megabytes, peak(child.pid))
            time.sleep(0.01)
    if child.returncode:
        raise TimeoutError if child.returncode < 0 else creek.CreekError(f"failed: {words}")
    return Cost(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), megabytes)


def request(feature: Feature, scene: Scene, cap: int) -> Cost:
    """What one request costs a `creek serve` on loopback, which has answered one question."""
    line = [sys.executable, "-m", "creek", "serve", scene.path, "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            link = server.stdout.readline().decode().strip()
            if feature is not (asking := FEATURES["first ask"]):
                send(link, *asking.request(scene))
            start = spent(server.pid)
            limit(server.pid, cap)
            send(link, *feature.request(scene))
            return Cost(spent(server.pid) - start, peak(server.pid))
        except ConnectionError:
            raise TimeoutError from None
        finally:
            server.terminate()


def send(link: str, method: str, path: str, body: object) -> None:
    address = urlsplit(link)
    token = address.query.removeprefix("token=")
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    sent = None if body is None else json.dumps(body)
    with closing(http.client.HTTPConnection(address.netloc)) as connection:
        connection.request(method, f"/api{path}", sent, headers)
        response = connection.getresponse()
        content = response.read()
    if response.status >= 300:
        raise creek.CreekError(content.decode())


DOORS = {door.__name__: door for door in (library, command, request)}


def apart(work: Callable[..., Any], *arguments: object) -> Any:
    """Work in a fork of this process, so that its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        return child.submit(work, *arguments).result()


def cost(door: str, name: str, scene: Scene, cap: int) -> Cost:
    scene.reset()
    feature = FEATURES[name]
    if door == "library" or feature.before is not ask:  # Asking here warms no other process.
        feature.before(scene)
    return DOORS[door](feature, scene, cap)


def row(door: str, name: str, scenes: list[Scene], cap: int) -> Iterator[str]:
    """A feature's cost at each size, and its growth from the last size but one to the last."""
    yield name
    costs: list[Cost] = []
    try:
        for scene in scenes:
            costs.append(apart(cost, door, name, scene, cap))
            yield f"{costs[-1].seconds:,.3f} s, {costs[-1].megabytes:,.0f} MB"
    except (BrokenExecutor, TimeoutError):
        yield from [f"over {cap} s", *[""] * (len(scenes) - len(costs))]
    except creek.CreekError as error:
        print(error, file=sys.stderr)
        yield from ["refused", *[""] * (len(scenes) - len(costs))]
    else:
        before, last = costs[-2:][0], costs[-1]
        longer = max(last.seconds, NOISE) / max(before.seconds, NOISE)
        yield f"{longer:.1f}x, {last.megabytes / before.megabytes:.1f}x"


def warm_up(names: list[str], scene: Scene) -> None:
    """Load the libraries and the compiled kernels, for each fork to inherit."""
    for name in names:
        scene.reset()
        FEATURES[name].before(scene)
        FEATURES[name].library(scene)
    scene.reset()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000])
    parser.add_argument("--table", choices=TABLES, default="mixed")
    parser.add_argument("--door", choices=DOORS, default="library")
    parser.add_argument("--only", type=re.compile, default=USUAL, help="a pattern of features")
    parser.add_argument("--cap", type=int, default=20, help="processor seconds for a cell")
    given = parser.parse_args()
    names = [
        name for name, f in FEATURES.items() if given.only.search(name) and getattr(f, given.door)
    ]
    with tempfile.TemporaryDirectory() as folder:
        if given.door == "library":
            warm_up(names, Scene.made(Path(folder, "small"), "mixed", WARM_UP_ROWS))
        scenes = [apart(Scene.made, Path(folder, str(n)), given.table, n) for n in given.sizes]
        headers = [f"{given.table}, {given.door}", *(f"{n:,}" for n in given.sizes), "Growth"]
        print_table(headers, (list(row(given.door, name, scenes, given.cap)) for name in names))


if __name__ == "__main__":
    main()
