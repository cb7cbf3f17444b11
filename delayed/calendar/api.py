"""Routes for the week's calendar."""

from datetime import date, datetime

from ninja import Router
from pydantic import AwareDatetime, Field

from chat.schemas import ApiRequest, Input
from delayed import present
from delayed.calendar import moving
from delayed.calendar.weeks import Week, week_of
from delayed.present import Delayed

router = Router(tags=["Delayed messages"])


class CalendarMove(Input):
    to: datetime = Field(description="Without an offset it is read in the caller's time zone.")
    occurrence: AwareDatetime | None = Field(
        default=None, description="Of a series: when it is due now. By default, the next."
    )
    scope: moving.Scope = Field(default="one", description="`following` takes the later ones too.")


@router.get("/delayed/week", response=Week)
def get_week(request: ApiRequest, day: date | None = None) -> Week:
    """What the caller has due in the week of `day`, with every occurrence of a series."""
    return week_of(request.auth, day)


@router.post("/delayed/{entry_id}/move", response=Delayed)
def move_delayed(
    request: ApiRequest, entry_id: str, data: CalendarMove, version: int | None = None
) -> Delayed:
    """What is moved out of a series becomes an entry of its own, which is the reply."""
    moved = moving.move(request.auth, entry_id, version=version, **data.model_dump())
    return present.delayed(moved)
