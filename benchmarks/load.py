"""Twenty clients ask a real `creek serve` on loopback, while one retains and a miner runs.

Run with `python benchmarks/load.py [SECONDS]`. Each query is five findings and a dozen words of a
stored gas case, and each answer is the whole JSON for ten matches. Pauses are random (exponential),
so requests do collide. The clients share the machine with the server.
"""

import http.client
import itertools
import json
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from data import build
from timing import print_table

import creek

CLIENTS = 20
PAUSES = {"1 s on average": 1.0, "none": 0.0}
RETAIN_EVERY = 1.0
NUMBERS = itertools.count()


class Client:
    """One connection, which keeps the time of each call and counts those that fail."""

    def __init__(self, link: str) -> None:
        address = urlsplit(link)
        self.connection = http.client.HTTPConnection(address.netloc, timeout=60)
        token = address.query.removeprefix("token=")
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.times: list[float] = []
        self.errors = 0

    def call(self, method: str, path: str, body: object = None) -> bytes | None:
        start, sent = time.perf_counter(), None if body is None else json.dumps(body).encode()
        try:
            self.connection.request(method, f"/api{path}", sent, self.headers)
            response = self.connection.getresponse()
            content, failed = response.read(), response.status >= 300
        except (OSError, http.client.HTTPException):
            self.connection.close()
            failed = True
        self.times.append(time.perf_counter() - start)
        self.errors += failed
        return None if failed else content


@contextmanager
def serving(path: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "creek", "serve", str(path), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)


def queries_of(kb: creek.KnowledgeBase) -> list[dict[str, Any]]:
    chance, queries = random.Random(0), []
    matched = [a.name for a in kb.snapshot.schema.matched if a.kind != "text"]
    for case in kb.cases.values():
        known = [name for name in matched if name in case]
        findings = {name: case[name] for name in chance.sample(known, min(5, len(known)))}
        words = str(case.get("NARRATIVE", "")).split()[:12]
        queries.append({"findings": findings, "text": " ".join(words), "k": 10})
    return queries


def ask(client: Client, queries: list[Any], pause: float, seed: int, end: float) -> None:
    chance = random.Random(seed)
    while time.monotonic() + (wait := pause * chance.expovariate(1)) < end:
        time.sleep(wait)
        client.call("POST", "/ask", chance.choice(queries))


def retain(client: Client, records: list[dict[str, Any]], end: float) -> None:
    """A stored case under a new id: the work is that of a new one."""
    while time.monotonic() < end:
        number = next(NUMBERS)
        client.call("POST", "/retain", {"cases": records[number] | {"REPORT_NUMBER": f"n{number}"}})
        time.sleep(RETAIN_EVERY)


def mine(client: Client, end: float) -> int:
    """Keep one miner running, and count those that finish."""
    finished, job = 0, None
    while time.monotonic() < end:
        call = ("GET", f"/jobs/{job['id']}") if job else ("POST", "/jobs/mine", {"miner": "rules"})
        job = json.loads(client.call(*call) or "null")
        if job and job["state"] not in ("waiting", "running"):
            finished += job["state"] == "done"
            client.errors += job["state"] != "done"
            job = None
        else:
            time.sleep(0.2)
    if job:
        client.call("DELETE", f"/jobs/{job['id']}")
    return finished


def measure(
    link: str, queries: list[Any], records: list[Any], pause: float, seconds: float
) -> list[object]:
    retainer, miner, *askers = clients = [Client(link) for _ in range(CLIENTS + 2)]
    start = time.monotonic()
    end = start + seconds
    with ThreadPoolExecutor(len(clients)) as pool:
        mined = pool.submit(mine, miner, end)
        work = [pool.submit(ask, c, queries, pause, seed, end) for seed, c in enumerate(askers)]
        for each in pool.submit(retain, retainer, records, end), *work:
            each.result()
    times = np.concatenate([client.times for client in askers])
    return [
        f"{len(times):,}",
        sum(client.errors for client in clients),
        f"{len(times) / (time.monotonic() - start):.0f}",
        *(f"{ms:.0f} ms" for ms in np.percentile(times, [50, 95]) * 1000),
        f"{len(retainer.times)}, at {np.median(retainer.times) * 1000:.0f} ms",
        mined.result(),
    ]


def main(seconds: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "gas.creek")
        with closing(build("gas", path=path)) as kb:
            queries, records = queries_of(kb), list(kb.cases.values())
        with serving(path) as link:
            # The first calls load kernels and import modules.
            measure(link, queries, records, 0.5, 3)
            headers = ["Pause", "Asks", "Errors", "A second", "Median", "95th percentile"]
            print_table(
                [*headers, "Retains", "Miners finished"],
                ([n, *measure(link, queries, records, p, seconds)] for n, p in PAUSES.items()),
            )


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 30)
