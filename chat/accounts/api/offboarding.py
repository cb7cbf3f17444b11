"""The route that offboards somebody."""

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.accounts import offboarding
from chat.schemas import ApiRequest, Input

router = Router(tags=["Administration"])


class Offboarding(Input):
    hand_over_to: str = Field(default="", description="A username. The caller, if it is empty.")
    keep_bot_tokens: bool = False


class Outcomes(TypedDict):
    outcomes: list[str]


@router.post("/site/users/{username}/offboard", response=Outcomes)
def offboard(request: ApiRequest, username: str, data: Offboarding) -> Outcomes:
    """Hands over or removes all that the account owns and has scheduled, and deactivates it."""
    outcomes = offboarding.offboard(
        request.auth, username, data.hand_over_to, keep_bot_tokens=data.keep_bot_tokens
    )
    return Outcomes(outcomes=outcomes)
