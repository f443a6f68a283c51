"""Simulated work orders, of which only the first few have their cause."""

from itertools import product

import creek

PARTS = ["boom", "bucket", "stick", "slew ring", "engine", "pump"]
WORDINGS = {
    "leak": ["oil leak at {}", "{} leaking oil", "fix oil leak on the {}"],
    "crack": ["crack in {}", "{} cracked at weld", "weld the crack on the {}"],
}
ORDERS = [
    (wording.format(part), cause)
    for part, style, cause in product(PARTS, range(3), WORDINGS)
    for wording in [WORDINGS[cause][style]]
]
TRUTH = {f"w{n}": cause for n, (_, cause) in enumerate(ORDERS)}


def work_orders(coded=4, more=()):
    """Return a base in which `coded` orders have a cause. The jobs in `more` are `x0`, `x1`..."""
    rows = [
        {"id": f"w{n}", "job": job, "cause": cause if n < coded else None}
        for n, (job, cause) in enumerate(ORDERS)
    ]
    rows += [{"id": f"x{n}", "job": job, "cause": None} for n, job in enumerate(more)]
    return creek.build(rows, id="id", text=["job"], diagnosis="cause")
