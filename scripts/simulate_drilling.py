"""Write domains/drilling/cases.yaml: the paper's case-16, and cases sampled from the causal net.

Run it after any change to that domain's net or attributes: python scripts/simulate_drilling.py
"""

import io
import math
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import networkx as nx
import yaml

FOLDER = Path(__file__).resolve().parents[1] / "domains" / "drilling"
SEED = 16
CASES = 150

CONDITION = 0.12  # the chance of an abnormal finding that nothing in the net causes
LEAK = 0.015  # the chance of an effect without any of its causes
UNRECORDED = 0.2
OMITTED_STEP = 0.08
SUPERFLUOUS_STEP = 0.2  # a step meant for a related failure
HARMFUL_STEP = 0.08
WITH_RELEVANCE = 0.1

ACTIVITIES = {"drilling-ahead": 5, "reaming": 1, "tripping-in": 2, "tripping-out": 2}
HINDSIGHT = {"final-pit-volume-loss", "lc-repair-time"}

# Noisy-OR has no "and": each of these can only occur together with the concept beside it.
NEEDS = {
    "running-in-speed": "tripping-in",
    "pulling-speed": "tripping-out",
    "swab-pressure": "tripping-out",
    "swabbed-kick": "tripping-out",
    "improper-hole-fill-up": "tripping-out",
    "key-seating": "tripping-out",
    "rate-of-penetration": "drilling-ahead",
    "bit-drop": "drilling-ahead",
    "bit-balling": "drilling-ahead",
    "open-cavities": "drilling-ahead",
    "string-vibration": "circulating",
    "drillstring-washout": "circulating",
    "reservoir-depletion": "in-reservoir-section",
    "shale-hydration": "water-based-mud",
    "shut-in-drillpipe-pressure": "formation-fluid-influx",
    "initial-loss": "mud-flow-into-formation",
    "loss-when-pump-off": "mud-flow-into-formation",
    "final-pit-volume-loss": "mud-flow-into-formation",
    "lc-repair-time": "mud-flow-into-formation",
}

CASE_16 = {
    "has-task": "solve-lc-problem",
    "has-activity": ["tripping-in", "circulating"],
    "has-depth-of-occurrence": 5318,
    "has-well-section-position": "in-reservoir-section",
    "annular-hydraulic-diameter": "small-annular-hydraulic-diameter-2-4in",
    "reservoir-depletion": "very-depleted-reservoir->0.3kg/l",
    "leak-off-margin": "small-leak-off/mw-margin-0.021-0.050kg/l",
    "pump-rate": "low-pump-rate",
    "running-in-speed": "low-running-in-speed-<2m/s",
    "stands-still-time": "very-long-stands-still-time->2h",
    "mud-density": "high-mud-density-1.41-1.7kg/l",
    "viscosity": "high-viscosity-30-40cp",
    "yield-point": "normal-yield-point-10-30-lb/100ft2",
    "mud-solids-content": "high-mud-solids-content->20%",
    "pump-pressure": "high-pump-pressure",
    "has-observable-parameter": ["tight-spot"],
    "initial-loss": "complete-initial-loss",
    "loss-when-pump-off": "decreasing-loss-when-pump-off",
    "final-pit-volume-loss": "large-final-pit-volume-loss->100m3",
    "lc-repair-time": "long-lc-repair-time->15h",
    "has-failure": "induced-fracture-lc",
    "has-repair-activity": [
        "pooh-to-casing-shoe",
        "waited-<1h",
        "increased-pump-rate-stepwise",
        "lost-circulation-again",
        "pumped-numerous-lcm-pills",
        "no-return-obtained",
        "set-and-squeezed-balanced-cement-plug",
    ],
}

Frame = dict[str, Any]


@dataclass(frozen=True)
class Domain:
    concepts: dict[str, Frame]
    findings: dict[str, Frame]
    failures: list[str]
    steps: list[str]
    causal: nx.DiGraph
    variables: dict[str, list[str]]  # causes first; each with its mutually exclusive concepts

    def related(self, concept: str, relation: str) -> list[str]:
        targets = self.concepts.get(concept, {}).get(relation, [])
        return [targets] if isinstance(targets, str) else list(targets)


def values_of(attribute: Frame) -> list[str]:
    return list(attribute.get("values") or attribute["intervals"])


def read_domain() -> Domain:
    concepts = yaml.safe_load((FOLDER / "net.yaml").read_bytes())["concepts"]
    attributes = yaml.safe_load((FOLDER / "attributes.yaml").read_bytes())
    findings = {name: frame for name, frame in attributes.items() if "role" not in frame}
    causal = nx.DiGraph()
    causal.add_nodes_from(value for frame in findings.values() for value in values_of(frame))
    for cause, frame in concepts.items():
        for effect, strength in frame.get("causes", {}).items():
            causal.add_edge(cause, effect, strength=strength)
    failures = attributes["has-failure"]["values"]
    steps = attributes["has-repair-activity"]["values"]
    return Domain(concepts, findings, failures, steps, causal, variables(causal, findings))


def variables(causal: nx.DiGraph, findings: dict[str, Frame]) -> dict[str, list[str]]:
    """An attribute with one value at a time is a variable; so is every other concept."""
    exclusive = {name: values_of(f) for name, f in findings.items() if f.get("kind") != "set"}
    variable = {value: name for name, values in exclusive.items() for value in values}
    order = nx.relabel_nodes(causal, variable)
    order.add_edges_from((variable.get(need, need), name) for name, need in NEEDS.items())
    return {
        name: exclusive.get(name, [name])
        for name in nx.lexicographical_topological_sort(order)
        if name not in ACTIVITIES
    }


def applies(name: str, present: set[str]) -> bool:
    return name not in NEEDS or NEEDS[name] in present


def chance(domain: Domain, concept: str, present: set[str]) -> float:
    """Noisy-OR over the causes that are present. A failure never comes without a cause."""
    causes = domain.causal.pred[concept]
    leak = 0 if concept in domain.failures else LEAK if causes else CONDITION
    misses = (1 - link["strength"] for cause, link in causes.items() if cause in present)
    return float(1 - (1 - leak) * math.prod(misses))


def sample_well(domain: Domain, rng: Random) -> set[str]:
    """The concepts that hold in one well."""
    present = set(rng.choices(list(ACTIVITIES), list(ACTIVITIES.values())))
    for name, values in domain.variables.items():
        if not applies(name, present):
            continue
        normal = [value for value in values if value.startswith("normal-")]
        fired = [v for v in values if v not in normal and rng.random() < chance(domain, v, present)]
        if fired or name in domain.findings:
            present.add(rng.choice(fired or normal or values))
    return present


def well_with(domain: Domain, failure: str, rng: Random) -> set[str]:
    """Sample until a well has this failure, no other, and no two states that exclude each other."""
    while True:
        present = sample_well(domain, rng)
        if present.intersection(domain.failures) == {failure} and not any(
            present.intersection(domain.related(concept, "excludes")) for concept in present
        ):
            return present


def number_in(interval: str, intervals: dict[str, list[Any]], rng: Random) -> float:
    """A reading of three digits. An open interval is given half its neighbour's width."""
    widths = [high - low for low, high in intervals.values() if None not in (low, high)]
    low, high = intervals[interval]
    if low is None:
        low = max(high - widths[0] / 2, high / 4)
    if high is None:
        high = low + widths[-1] / 2
    while True:
        number = float(f"{rng.uniform(low, high):.3g}")
        if low <= number < high:
            return int(number) if number.is_integer() else number


def record(domain: Domain, present: set[str], seen: set[str], rng: Random) -> Frame:
    """The findings as the crew wrote them down."""
    case: Frame = {}
    for name, attribute in domain.findings.items():
        values = [value for value in values_of(attribute) if value in seen]
        if not applies(name, present):
            case[name] = "n/a"
        elif values and attribute.get("kind") == "set":
            case[name] = values
        elif values and attribute.get("kind") == "number":
            case[name] = number_in(values[0], attribute["intervals"], rng)
        elif values:
            case[name] = values[0]
    return case


def events(domain: Domain, story: nx.DiGraph, seen: set[str], rng: Random) -> list[str]:
    """The first recorded effects, each some minutes after the last of its causes."""
    minute: dict[str, int] = {}
    for concept in nx.lexicographical_topological_sort(story):
        minute[concept] = max((minute[c] for c in story.pred[concept]), default=0)
        minute[concept] += rng.randint(1, 15)
    timed = sorted(
        (minute[value], value)
        for name, attribute in domain.findings.items()
        for value in values_of(attribute)
        if name not in HINDSIGHT and value in seen and value in story and story.pred[value]
    )
    return [f"{time - timed[0][0]}: {concept}" for time, concept in timed[:6]]


def treatments(domain: Domain, concepts: set[str]) -> list[str]:
    return [step for step in domain.steps if concepts.intersection(domain.related(step, "treats"))]


def repair(domain: Domain, failure: str, involved: set[str], rng: Random) -> tuple[list[str], bool]:
    """The steps that were taken, and whether they worked."""
    harmful = [step for step in domain.steps if failure in domain.related(step, "aggravates")]
    needed = [step for step in treatments(domain, involved) if step not in harmful]
    lookalikes = {f for f in domain.failures if task_for(domain, f) == task_for(domain, failure)}
    tempting = [s for s in treatments(domain, lookalikes) if s not in needed + harmful]
    taken = {step for step in needed if rng.random() > OMITTED_STEP} or {needed[0]}
    success = 0.95 * 0.55 ** (len(needed) - len(taken))
    if tempting and rng.random() < SUPERFLUOUS_STEP:
        taken.add(rng.choice(tempting))
    if harmful and rng.random() < HARMFUL_STEP:
        taken.add(rng.choice(harmful))
        success *= 0.25
    return sorted(taken, key=domain.steps.index), rng.random() < success


def task_for(domain: Domain, failure: str) -> str:
    tasks = domain.related(failure, "solved-by")
    return tasks[0] if tasks else task_for(domain, domain.related(failure, "subclass-of")[0])


def relevance(domain: Domain, failure: str, seen: set[str]) -> dict[str, list[str]]:
    """Factors for the recorded findings that the failure itself causes."""
    return {
        effect: [
            "strongly-indicative" if domain.causal.in_degree(effect) == 1 else "indicative",
            "characteristic" if link["strength"] >= 0.8 else "informative",
        ]
        for effect, link in domain.causal[failure].items()
        if effect in seen
    }


def simulate_case(domain: Domain, failure: str, rng: Random) -> Frame:
    present = well_with(domain, failure, rng)
    observable = [value for frame in domain.findings.values() for value in values_of(frame)]
    seen = {value for value in observable if value in present and rng.random() > UNRECORDED}
    active = domain.causal.subgraph(present)
    involved = {failure} | nx.ancestors(active, failure) | nx.descendants(active, failure)
    story = active.subgraph(involved.union(*(nx.descendants(active, c) for c in involved)))
    steps, worked = repair(domain, failure, involved, rng)
    case = {
        "has-task": task_for(domain, failure),
        **record(domain, present, seen, rng),
        "has-events": events(domain, story, seen - {"circulating"}, rng),
        "has-failure": failure,
        "has-repair-activity": steps,
        "has-outcome": "success" if worked else "failure",
        "status": None if worked else "failed",
        "relevance": relevance(domain, failure, seen) if rng.random() < WITH_RELEVANCE else None,
    }
    return {name: value for name, value in case.items() if value}


def simulate() -> str:
    """The text of cases.yaml."""
    domain, rng = read_domain(), Random(SEED)
    # Lost circulation is the domain's subject, so its failures come twice as often.
    rota = domain.failures + [failure for failure in domain.failures if failure.endswith("-lc")]
    cases = {
        f"case-{number}": simulate_case(domain, rota[number % len(rota)], rng)
        for number in range(1, CASES + 1)
    }
    cases["case-16"] = CASE_16
    text = io.StringIO()
    text.write("# Written by scripts/simulate_drilling.py. Every case but case-16 is simulated.\n")
    yaml.safe_dump(cases, text, width=4096, sort_keys=False, default_flow_style=None)
    return text.getvalue()


if __name__ == "__main__":
    (FOLDER / "cases.yaml").write_text(simulate(), encoding="utf-8")
