"""The English that creek knows beforehand: function words, negation, and the trade's short forms.

Text in another language is matched by its words and letters, with no help from these lists.
"""


def word_set(listed: str) -> frozenset[str]:
    """Return the words of a list that is written with spaces."""
    return frozenset(listed.split())


STOP_WORDS = word_set(
    "a about after again all also an and any are as at be been before being both but by can could "
    "did do does during each for from had has have he her his i if in into is it its just me my "
    "of on onto or our please she so some still than that the their them then there these they "
    "this those to too until very was we were what when where which while who will with would you"
)
"""Words that are never shown as the reason for a match, and never stand for another word."""

NEGATIONS = word_set("no not without never neither nor nil none isnt wasnt arent werent")
"""Each denies what follows it, unless that is one of the `FUNCTIONS`."""

INABILITIES = word_set("wont cant cannot doesnt dont didnt couldnt wouldnt unable")
"""Each says that something fails to work, unless one of the `FAULTS` follows it."""

AUXILIARIES = word_set("can could did do does will would")
"""Before "not", these make it one of the `INABILITIES`."""

FILLERS = word_set(
    "a an any apparent by caused due evidence find found from further indication indications known "
    "obvious of other see seen sign signs the to trace traces visible"
)
"""Words between a negation and its subject, as in "no visible sign of corrosion"."""

FUNCTIONS = word_set(
    "access air airflow audio battery boot brake brakes charge charging circulation comms "
    "communication compression connection contact continuity control coolant cooling current "
    "discharge display drive earth feed flow fuel function gas gear gears good grease ground heat "
    "heating hydraulics image ink internet life lift light lights longer lube lubrication more "
    "movement network oil operation output paper picture power pressure print reading response "
    "returns reverse rotation screen signal slew sound spark speed start steering suction supply "
    "tension toner torque travel vacuum video voltage water wifi"
)
"""What a working machine has or does. To lack one is a symptom, and no denial."""

FAULT_STEMS = tuple(
    word_set(
        "abnormal alarm bent block blow broke burn chaf clog contamin corro crack damag debris "
        "defect dent drip erod eros error excavat explo fail fault fire foul goug ignit injur "
        "issue jam knock leak loose loss misalign nois overheat pitt problem rattl releas rupt "
        "rust scor seep seiz smell smok spill stuck surg trip vibrat wear weep worn"
    )
)
"""How the words for something amiss begin. To negate one is always a denial."""

DISMISSALS = (
    ("ruled", "out"),
    ("excluded",),
    ("not", "involved"),
    ("not", "suspected"),
    ("not", "the", "cause"),
    ("not", "a", "factor"),
)
"""Each denies whatever comes before it."""

NOT_FINDINGS = (
    *(("not", verb) for verb in ("found", "seen", "observed", "noted", "present", "detected")),
    ("not", "evident"),
    ("negative",),
    ("absent",),
)
"""Each denies a fault that comes before it. "Drive not detected" is a symptom."""

SHORT_FORMS = {
    "ac": ("air conditioner", "air conditioning", "aircon", "aircraft", "alternating current"),
    "co": ("change out", "changeout", "changed out"),
    "de": ("drive end",),
    "lh": ("left hand", "left"),
    "lhs": ("left hand side", "left hand", "left"),
    "nde": ("non drive end",),
    "oh": ("overhaul", "overheating"),
    "oos": ("out of service",),
    "rh": ("right hand", "right"),
    "rhs": ("right hand side", "right hand", "right"),
    "rr": ("remove and replace", "removed and replaced", "right rear"),
    "us": ("unserviceable",),
    "xmsn": ("transmission",),
    "xmtr": ("transmitter",),
}
"""Short forms whose meaning is settled, so that "L/H" is never taken for "leaking hose"."""
