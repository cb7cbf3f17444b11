"""Routes for the caller's own status."""

from datetime import datetime

from ninja import Router
from pydantic import Field

from chat.accounts import status
from chat.identity.reach import ShownStatus, reach_of
from chat.models import UserSettings
from chat.schemas import ApiRequest, Input

router = Router(tags=["Accounts"])

NO_STATUS = ShownStatus(text="", emoji="", until=None, quiet=False)


class NewStatus(Input):
    text: str | None = None
    emoji: str | None = Field(default=None, max_length=100, description="Also as `:pizza:`.")
    until: datetime | None = Field(
        default=None, description="Without an offset it is read in the caller's time zone."
    )
    quiet: bool = Field(default=False, description="Nothing rings while it lasts.")


@router.get("/me/status", response=ShownStatus)
def get_status(request: ApiRequest) -> ShownStatus:
    """Its fields are empty if there is none, or it has ended."""
    return _present(UserSettings.of(request.auth.id))


@router.put("/me/status", response=ShownStatus)
def set_status(request: ApiRequest, data: NewStatus) -> ShownStatus:
    text, emoji = data.text or "", data.emoji or ""
    return _present(status.set_status(request.auth, text, emoji, data.until, quiet=data.quiet))


@router.delete("/me/status", response=ShownStatus)
def clear_status(request: ApiRequest) -> ShownStatus:
    return _present(status.clear_status(request.auth))


def _present(chosen: UserSettings) -> ShownStatus:
    return reach_of(chosen)["status"] or NO_STATUS
