import itertools
import random

import pytest

from creek.core.errors import CreekError
from creek.warehouse.units import conversion, unit_headers, unit_names
from creek.warehouse.units.conversion import convert

# One of each in SI units, to the seven digits of NIST SP 811, appendix B.8.
PUBLISHED = {
    "m3": {
        "bbl": 1.589873e-1,
        "gal": 3.785412e-3,
        "imp gal": 4.54609e-3,
        "ft3": 2.831685e-2,
        "cu ft": 2.831685e-2,
        "in3": 1.638706e-5,
        "litres": 1e-3,
    },
    "m3/s": {"gpm": 6.309020e-5, "cfm": 4.719474e-4, "gpd": 4.381264e-8, "l/s": 1e-3},
    "Pa": {
        "psi": 6.894757e3,
        "ksi": 6.894757e6,
        "bar": 1e5,
        "mbar": 1e2,
        "kPa": 1e3,
        "MPa": 1e6,
        "atm": 1.01325e5,
        "torr": 1.333224e2,
        "mm Hg": 1.333224e2,
        "inHg": 3.386389e3,
        "inH2O": 2.490889e2,
        "in. w.c.": 2.490889e2,
        "ftH2O": 2.989067e3,
        "mmH2O": 9.80665,
        "kg/cm2": 9.80665e4,
        "kgf/cm²": 9.80665e4,
        "lb/ft2": 4.788026e1,
        "N/mm2": 1e6,
    },
    "kg": {"lbs": 4.535924e-1, "oz": 2.834952e-2, "short tons": 9.071847e2, "long ton": 1.016047e3},
    "N": {"lbf": 4.448222, "kips": 4.448222e3, "kgf": 9.80665, "daN": 10},
    "N*m": {"Nm": 1, "N·m": 1, "ft-lb": 1.355818, "lbf.ft": 1.355818, "in-lbs": 1.129848e-1},
    "rad/s": {"rpm": 1.047198e-1, "r/min": 1.047198e-1},
    "m": {"mils": 2.54e-5, "thou": 2.54e-5, "in": 2.54e-2, "ft": 0.3048, "microns": 1e-6},
    "m/s": {"ips": 2.54e-2, "ft/min": 5.08e-3, "mph": 0.44704, "km/h": 2.777778e-1},
    "m/s2": {"g": 9.80665},
    "Pa*s": {"cP": 1e-3, "mPa.s": 1e-3, "poise": 0.1},
    "m2/s": {"cSt": 1e-6},
    "kg/m3": {"ppg": 1.198264e2, "lb/gal": 1.198264e2, "lb/ft3": 1.601846e1, "g/cc": 1e3},
    "W": {"hp": 7.456999e2, "PS": 7.354988e2, "Btu/hr": 2.930711e-1, "kW": 1e3},
    "J": {"Btu": 1.055056e3, "kWh": 3.6e6},
    "s": {"mins": 60, "hrs": 3600, "days": 86_400},
}


@pytest.mark.parametrize("target", PUBLISHED)
def test_published_factors_hold_in_any_letter_case(target):
    for unit, factor in PUBLISHED[target].items():
        for spelling in {unit, unit.lower(), unit.upper(), unit.title()}:
            assert convert(1, spelling, target) == pytest.approx(factor, rel=1e-6), spelling


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        ("50 MMcf", "mcf", 50_000),
        ("50 mmscf", "MCF", 50_000),
        ("2 Bcf", "MMcf", 2_000),
        ("1 Mcf", "kilocubic_foot", 1),
        ("1 Mbbl", "bbl", 1_000),
        ("1 MMBBL", "bbls", 1e6),
        ("3 MMscfd", "Mscf/d", 3_000),
        ("2400 BOPD", "bbl/hr", 100),
        ("24 barrels per day", "bph", 1),
        ("1 MMBtu", "Btu", 1e6),
        ("2 e3m3", "m3", 2_000),
        ("1 Nm3", "Sm3", 288.15 / 273.15),
        ("60 Nm³/h", "m3/min", 1),
        ("50 Hz", "rpm", 3_000),
        ("1500 1/min", "Hz", 25),
        ("1500 min-1", "RPM", 1_500),
        ("1800 cpm", "hz", 30),
        ("2 mt", "kg", 2_000),
        ("2 MT", "kg", 2_000),
        ("2 metric tons", "kg", 2_000),
        ("2 tons", "ton", 2),
        ("10 ML", "ml", 10),
        ("10 megalitres", "m3", 10_000),
        ("10 MM", "cm", 1),
        ("5 MA", "A", 0.005),
        ("850 MV", "V", 0.85),
        ("5 mW", "W", 0.005),
        ("5 MW", "kW", 5_000),
        ("5 MW", "mW", 5e9),
        ("0 psig", "psia", 14.69595),
        ("0 psig", "barg", 0),
        ("1 bara", "barg", -0.01325),
        ("2 bar(g)", "kPa abs", 301.325),
        ("100 kPag", "bar g", 1),
        ("1 kg/cm2g", "kPa(a)", 199.3915),
        ("590 psi", "psig", 590),
        ("590 PSIG", "psi", 590),
        ("1 bara", "kpa", 100),
        ("10 psid", "psig", 10),
        ("212 deg F", "°C", 100),
        ("32 F", "C", 0),
        ("-40 degrees Celsius", "degF", -40),
        ("100 ºC", "K", 373.15),
        ("100 DEG. C", "degree_Fahrenheit", 212),
        ("671.67 °R", "degC", 100),
        ("18 °F/min", "°C/min", 10),
        ("18 °F", "delta_degC", 10),
        ("2 mils pk-pk", "µm pk", 25.4),
        ("1 in/s rms", "mm/s", 25.4),
        ("10 mpy", "mm/yr", 0.254),
        ("5 nm", "kNm", 0.005),
        ("5 nm", "um", 0.005),
        ("20 kft-lb", "kN.m", 27.11636),
        ("3 deg/100ft", "degree/hm", 9.84252),
        ("12 lb/100 sq ft", "clbf/ft**2", 12),
        ("1.2 s.g.", "kg/l", 1.2),
        ('6"', "mm", 152.4),
        ("1%", "ppm", 10_000),
        ("10 %", "percent", 10),
        ("USD 40", "$", 40),
        ("($40)", "CAD", -40),
        ("3 widgets", "Widgets", 3),
    ],
)
def test_the_fields_spellings_have_the_fields_meanings(text, target, expected):
    assert conversion.read_amount(text, target) == pytest.approx(expected, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("text", "target", "remedy"),
    [
        ("2 tons", "kg", "tonne, short ton or long ton"),
        ("2 kg", "tons", "relabel=True"),
        ("10 ML", "m3", "ml or megalitre"),
        ("5 mw", "kW", "mW or MW"),
        ("3 Mm3/d", "m3/h", "e3m3 or e6m3"),
        ("3 Mgal", "bbl", "kgal or MMgal"),
        ("4 mm/s rms", "mm/s pk", "waveform"),
        ("£500", "$", "does not convert"),
        ("500 CAD", "$", "does not convert"),
        ("10%", "bar", "does not convert"),
        ("10 deg", "%", "does not convert"),
        ("3 dB", "%", "does not convert"),
        ("3 bbl", "bpd", "does not convert"),
    ],
)
def test_what_is_in_doubt_or_of_another_quantity_is_refused(text, target, remedy):
    with pytest.raises(CreekError, match=remedy):
        conversion.read_amount(text, target)


def test_each_listed_spelling_is_a_unit_and_converts_there_and_back():
    spellings = sorted({s for listed in unit_names.ANY_CASE.values() for s in listed.split()})
    assert [spelling for spelling in spellings if not conversion.is_usual_unit(spelling)] == []
    plain = [spelling for spelling in spellings if len(conversion.meanings(spelling)) == 1]
    rng = random.Random(0)
    for one, other in rng.sample(list(itertools.permutations(plain, 2)), 3_000):
        amount = round(rng.uniform(1, 1_000), 2)
        if (there := convert(amount, one, other)) is not None:
            assert convert(there, other, one) == pytest.approx(amount, rel=2e-6)


def test_a_long_number_keeps_its_digits():
    assert convert(123_456_789.25, "mm", "m") == 123_456.78925


def test_no_text_makes_the_parser_fail():
    rng = random.Random(0)
    pieces = [*"/*^-.() 0129°%$\n", "**", "m", "deg", "per ", "sq", "g", "bar", "inf", "pi", "dBm"]
    for _ in range(3_000):
        spelling = "".join(rng.choices(pieces, k=rng.randint(1, 7)))
        assert conversion.are_comparable(spelling, "m") in (True, False)
        assert unit_headers.parse(f"x {spelling}") != ()


@pytest.mark.parametrize(
    ("header", "unit"),
    [
        ("Pressure (bar)", "bar"),
        ("Pressure (bar(g))", "bar(g)"),
        ("Flow [m³/h]", "m³/h"),
        ("Depth, ft", "ft"),
        ("Length in mm", "mm"),
        ("Temp °C", "°C"),
        ("temp_f", "°F"),
        ("inlet_deg_c", "°C"),
        ("MOP_PSIG", "PSIG"),
        ("flow_m3_h", "m3/h"),
        ("torque_ft_lb", "ft-lb"),
        ("Vibration mm/s", "mm/s"),
        ("Load%", "%"),
        ("Cost ($)", "$"),
        ("cost_usd", "usd"),
        ("Downtime (min)", "min"),
        ("Speed (M/S)", "M/S"),
        *((header, None) for header in ("Leak (Y/N)", "Trips (30 days)", "trips_30_days")),
        ("oil_price_bbl", None),
        *(
            (header, None)
            for header in ("temp_min", "phase_a", "Pump(s)", "check_in", "Size (old)")
        ),
        *((header, None) for header in ("cost_per_km", "bar", "Report year", "sensor_2")),
    ],
)
def test_a_header_states_its_unit(header, unit):
    assert getattr(unit_headers.parse(header), "unit", None) == unit
