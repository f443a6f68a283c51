"""A simulated table of failures, and the ways in which people write, lay out and save one."""

import csv
import datetime as dt
import random
import unicodedata
from dataclasses import dataclass, field

import openpyxl
import pandas as pd

HEADER = ["id", "site", "item", "pressure", "cost", "opened", "marks", "story", "fault"]


def simulated(ids):
    rng = random.Random(ids[0])
    return [
        [
            f"{id_:03}",
            ["Montréal", "NA", "Oslo", "None"][id_ % 4],
            ["pipe", "gate valve", "weld"][(id_ + (rng.random() < 0.2)) % 3],
            rng.choice([2.5, 4.0, 7.25]),
            round(rng.uniform(1000, 9000), 2) if id_ % 11 else None,
            dt.date(2020, 1, 13) + dt.timedelta(days=29 * (id_ % 30)),
            "; ".join(sorted(rng.sample(["crack", "dent", "rust"], 1 + id_ % 2))),
            f"the crew saw {rng.choice(['oil', 'gas'])}, near tank {id_}\nin the night",
            ["corrosion", "seal leak", "fatigue"][id_ % 3],
        ]
        for id_ in ids
    ]


@dataclass
class Page:
    rows: list
    header: list = field(default_factory=HEADER.copy)
    above: list = field(default_factory=list)
    encoding: str = "utf-8"
    dialect: dict = field(default_factory=dict)

    def save(self, form, folder):
        """A CSV file, a workbook or a DataFrame."""
        if form == "frame":
            return pd.DataFrame(self.rows, columns=self.header)
        path, lines = folder / f"failures.{form}", [*self.above, self.header, *self.rows]
        if form == "csv":
            with path.open("w", encoding=self.encoding, newline="") as file:
                csv.writer(file, **self.dialect).writerows(lines)
        else:
            book = openpyxl.Workbook()
            for line in lines:
                book.active.append(line)
            book.save(path)
        return path


def written(spell, *columns, every=1):
    """The variant in which every so many cells of these columns are spelt otherwise."""

    def vary(page):
        for row in page.rows[every - 1 :: every]:
            for at in map(HEADER.index, columns):
                row[at] = row[at] and spell(row[at])

    return vary


def numbers(marks):
    swap = str.maketrans(",.", marks)
    return written(lambda number: f"{number:,.2f}".translate(swap), "pressure", "cost")


def dates(form):
    return written(lambda day: day.strftime(form), "opened")


def saved(**how):
    def vary(page):
        page.encoding = how.get("encoding", page.encoding)
        page.dialect |= {name: value for name, value in how.items() if name != "encoding"}

    return vary


def header_case(page):
    page.header = [f" {name.upper()}  " for name in page.header]


def header_again(page):
    page.rows.insert(9, list(page.header))


def totals(page):
    page.rows.append(["Total", None, None, None, 123456.5, *[None] * 4])


def footnote(page):
    page.rows += [[], ["Exported on a Monday"]]


def empty_rows(page):
    page.rows[3:3] = [[], [None] * len(HEADER)]
    page.rows += [[], []]


def empty_columns(page):
    page.header, *page.rows = (
        [None, *row[:4], None, *row[4:], None] if len(row) > 1 else row
        for row in [page.header, *page.rows]
    )


def title(page):
    page.above = [["Failures, by site"], ["Exported:", "2024"], []]


# The variants of one group exclude each other. They are applied in this order.
CELLS = [
    {
        "thousands commas": numbers(",."),
        "decimal commas": numbers(".,"),
        "thousands spaces": numbers("\xa0,"),
        "thousands apostrophes": numbers("'."),
        "exponents": written("{:.8E}".format, "pressure", "cost"),
    },
    {
        "day first": dates("%d/%m/%Y"),
        "month first": dates("%m/%d/%y"),
        "dotted dates": dates("%d.%m.%Y"),
        "month names": dates("%b %d, %Y"),
        "midnights": dates("%Y-%m-%dT00:00:00"),
    },
    {
        "members by commas": written(lambda marks: marks.replace(";", ","), "marks"),
        "members by bars": written(lambda marks: "|".join(marks.split("; ")[::-1]), "marks"),
        "members by lines": written(lambda marks: marks.replace("; ", "\n"), "marks"),
    },
    {"capitals": written(str.upper, "site", "item", "marks", "fault", every=7)},
    {"accents apart": written(lambda text: unicodedata.normalize("NFD", text), "site")},
    {"full stops": written("{}.".format, "item", every=11)},
    {"line breaks": written(lambda text: text.replace(" ", "\n"), "item", "fault", every=13)},
    {"stray spaces": written("  {} ".format, *HEADER, every=5)},
    {"header case": header_case},
]
LAYOUTS = [{vary.__name__: vary} for vary in (header_again, totals, footnote, empty_rows)]
LAYOUTS += [{"empty_columns": empty_columns}, {"title": title}]
FILES = [
    {name: saved(encoding=name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    {"semicolons": saved(delimiter=";"), "tabs": saved(delimiter="\t")},
    {"unix line ends": saved(lineterminator="\n")},
    {"all quoted": saved(quoting=csv.QUOTE_ALL)},
]
GROUPS = {"csv": CELLS + LAYOUTS + FILES, "xlsx": CELLS + LAYOUTS, "frame": CELLS}
