"""The English of work orders: the verbs of repair, the words of a check-out, and positions."""

from creek.text.english import word_set

ACTIONS = {
    "replace": "replace renew change changeout swap exchange install fit rr co",
    "overhaul": "overhaul rebuild rebuilt recondition refurbish",
    "weld": "weld reweld braze solder resolder",
    "reseal": "reseal seal repack",
    "patch": "patch",
    "drill": "drill stopdrill",
    "ream": "ream",
    "glue": "glue reglue",
    "fabricate": "fabricate manufacture",
    "tighten": "tighten retighten torque retorque retension",
    "secure": "secure resecure reattach attach fasten reconnect rivet",
    "adjust": "adjust readjust align realign calibrate recalibrate reposition reroute",
    "fill": "fill refill topup topped recharge regas",
    "lubricate": "lubricate grease lube",
    "reset": "reset restart reboot jumpstart",
    "repair": "repair repairs fix mend rectify",
    "refit": "refit reinstall reassemble",
    "clean": "clean flush wash unblock",
    "remove": "remove",
}
"""Each kind of repair with its verbs. Of several in one text, the first listed is the main one."""

NOUNS_TOO = word_set(
    "drill exchanger fitting grease lube patch rivet seal sealing solder top torque weld"
)
"""Forms of those verbs that more often name a thing."""

CHECKS = word_set(
    "check checked checks checkout chk ck cked ckd confirmed determined duplicate found good insp "
    "insped inspect inspected inspection investigate investigated monitor monitored noted noticed "
    "observed ok okay ops ran reviewed runup satisfactory serviceable test tested troubleshoot "
    "troubleshot verified verify"
)
"""Words for looking at something, and for finding it sound."""

PREPOSITIONS = word_set(
    "after as at because by due for from iaw in into made near on per to using w with"
)
"""Each ends the name of the thing that a repair was done to."""

POSITIONS = word_set(
    "aft back bottom forward front fwd inner left lower rear right top upper outer"
)
"""Which one of several like parts. They tell troubles apart, but not repairs."""

SAME_AS = {
    "lh": "left",
    "lhs": "left",
    "rh": "right",
    "rhs": "right",
    "lost": "missing",
    "teeth": "tooth",
}
"""Words that no rule of spelling leads to their usual form."""

COMPOUNDS = {
    ("r", "r"): "rr",
    ("top", "up"): "topup",
    ("run", "up"): "runup",
    ("stop", "drill"): "stopdrill",
    ("stop", "drilled"): "stopdrill",
    ("jump", "start"): "jumpstart",
    ("check", "valve"): "valve",
}
"""Pairs that are read as one word."""

SYMPTOMS = word_set("adrift blown dead dirty flat high hot low missing slow us")
"""Words for something amiss, besides those that start with one of the `FAULT_STEMS`."""

VAGUE = word_set(
    "assembly assy began completed finished hand issue issues need needed needs new off out "
    "performed problem problems required requires see side started text two up x"
)
"""Words that name no part and no symptom."""

LIKE_FAULTS = word_set("block blocks blower blowers burner excavator fire igniter ignition")
"""Parts whose names start as a fault's does."""
