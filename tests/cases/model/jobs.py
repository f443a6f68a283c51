"""Simulated work orders, headed as a maintenance system heads them."""

from itertools import product

_TROUBLES = {"hose leaking": "leak", "pin worn": "wear", "guard cracked": "crack"}
_PLACES = ["boom", "stick", "bucket", "track", "cab", "slew", "fan", "pump", "tank", "ladder"]

JOBS = [
    {
        "Order": f"w{n:02}",
        "Tag": f"P-{n % 4}",
        "Raised": f"2020-{1 + n // 6:02}-{1 + n % 6:02}",
        "SITE_NAME": ["north", "south"][n // 7 % 2],
        "ShortText": f"{place} {trouble}",
        "Cause": _TROUBLES[trouble],
        "Action": f"replaced {trouble.split()[0]}",
    }
    for n, (place, trouble) in enumerate([*product(_PLACES, _TROUBLES)] * 2)
]
