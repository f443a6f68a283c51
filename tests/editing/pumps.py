"""A small simulated knowledge base that has one of everything an edit must carry along."""

import functools
import random

import pandas as pd

import creek

SIGNS = {"cavitation": "rattle", "bearing wear": "whine", "seal leak": "drip"}


def saved(folder):
    """The path of a new copy of its file."""
    _built().save(path := folder / "pumps.creek")
    return path


@functools.cache
def _built():
    dice, rows = random.Random(0), []
    for number in range(1, 31):
        cause = dice.choice([*SIGNS])
        rows.append(
            {
                "tag": f"p{number}",
                "fluid": dice.choice(["water", "brine", "oil"]),
                "medium": None,
                "heat": dice.randrange(20, 60) + 30 * (cause == "bearing wear"),
                "signs": sorted({SIGNS[cause], dice.choice([*SIGNS.values(), "smell"])}),
                "site": dice.choice(["north", "south"]),
                "story": f"a {SIGNS[cause]} was heard on day {number}",
                "cause": cause,
                "fix": f"stop; mend {cause}",
            }
        )
    rows[0] |= {"fluid": None, "medium": "Brine"}
    rows[1] |= {"fluid": None, "medium": "acid"}
    kb = creek.build(
        pd.DataFrame(rows),
        id="tag",
        diagnosis="cause",
        findings=["fluid", "medium", "heat", "signs"],
        kinds={"signs": "set", "fluid": "symbol", "medium": "symbol", "site": "symbol"},
        text=["story"],
        solution=["fix"],
    )
    edit = kb.edit
    for name in "liquid", "bubbles", "trip", "alarm", "spare":
        edit.add(name)
    edit.add("aqueous", subclass_of="liquid")
    edit.link("water", "subclass-of", "aqueous")
    edit.link("fluid=brine", "subclass-of", "aqueous")
    edit.link("cavitation", "causes", "bubbles")
    edit.link("bubbles", "causes", "rattle", 0.8)
    edit.add_relation_type("worsens", inverse="worsened-by")
    edit.link("oil", "worsens", "seal leak")
    edit.set("heat", intervals={"cool": "..40", "warm": "40..70", "hot": "70.."})
    edit.set("fluid", similarities={("water", "oil"): 0.3})
    edit.add_attribute("log", role="events")
    edit.correct_case("p3", {"log": ["0: alarm", "5: trip"], "heat": "hot"})
    edit.correct_case("p4", {"log": ["trip"], "relevance": {"whine": "spurious, informative"}})
    edit.correct_case("p5", {"signs": ["whine", "smell"], "fluid": "n/a"}, status="failed")
    return kb
