"""The overview, and the cases of each of its rows."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from creek.core.choices import PeriodLength
from creek.inspection.overview.results import CaseLine, Overview
from creek.web import limits
from creek.web.api.routing import Base, gives, reply
from creek.web.api.schemas import Name, Names

router = APIRouter(tags=["Overview"])


class Scope(BaseModel, extra="forbid", use_attribute_docstrings=True):
    where: Names = Field([])
    """Each is `ATTRIBUTE=VALUE`, with a value, a class or a range `A..B`."""
    by: Name | None = None
    """A column or a class to group by, besides the diagnosis."""
    period: PeriodLength | None = None
    suggest: bool = False
    """Also group the cases that are not coded by their likely diagnosis."""
    exposure: Name | None = None
    """The column that holds each asset's hours, or the like."""


class RowOfOverview(Scope):
    row: Name
    """A row's name, or `TABLE/NAME`, as in `assets/P-101`."""
    start: Annotated[int, Field(ge=0)] = 0
    limit: Annotated[int, Field(ge=1, le=limits.MOST_ROWS)] = 100


@router.get("/overview", **gives(Overview))
def overview(kb: Base, scope: Annotated[Scope, Query()]) -> Response:
    """Causes by count and cost, the trend, the worst assets, repeats and time between failures."""
    return reply(kb.overview(**scope.model_dump()))


@router.get("/overview/cases", **gives(list[CaseLine]))
def overview_cases(kb: Base, asked: Annotated[RowOfOverview, Query()]) -> Response:
    """The cases of one row of the overview, the costliest first."""
    result = kb.overview(**asked.model_dump(include=set(Scope.model_fields)))
    return reply(result.row(asked.row).lines(asked.start, asked.limit))
