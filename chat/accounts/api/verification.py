"""Routes for verified email addresses."""

from ninja import Router

from chat.accounts import verification
from chat.schemas import DONE, ApiRequest, Done, Input

router = Router(tags=["Accounts"])


class VouchedAddress(Input):
    email: str


@router.post("/me/email/verification", response=Done)
def send_verification_link(request: ApiRequest) -> Done:
    """The link is opened in a browser that is logged in to this account."""
    verification.send_link(request.auth)
    return DONE


@router.put("/site/users/{username}/verified-email", response=Done, tags=["Administration"])
def vouch_for_address(request: ApiRequest, username: str, data: VouchedAddress) -> Done:
    """`email` must be the account's present address."""
    verification.vouch(request.auth, username, data.email)
    return DONE


@router.delete("/site/users/{username}/verified-email", response=Done, tags=["Administration"])
def mark_address_unverified(request: ApiRequest, username: str) -> Done:
    verification.withdraw(request.auth, username)
    return DONE
