"""Routes for passwords, logins and the end of an account."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.accounts import confirming, erasure, logins, passwords, profile
from chat.accounts.logins import Login
from chat.identity.addresses import client_network
from chat.schemas import DONE, ApiRequest, Done, Input

router = Router(tags=["Accounts"])

Password = Annotated[str, Field(max_length=passwords.MAX_LENGTH)]


class Confirmation(Input):
    current_password: Password = Field(
        default="", description="Without a password: a browser's login from the last ten minutes"
    )

    def proof(self, request: ApiRequest) -> confirming.Proof:
        return confirming.proof_of(request, request.auth, self.current_password)


class PasswordChange(Confirmation):
    password: Password


class EmailChange(Confirmation):
    email: str


class Erasure(Confirmation):
    hand_over_to: str = Field(default="", description="Who takes the bots, webhooks and channels")


class ResetRequest(Input):
    account: str = Field(min_length=1, max_length=254, description="A username or an address")


class Logins(TypedDict):
    logins: list[Login]


@router.put("/me/password", response=Done)
def change_password(request: ApiRequest, data: PasswordChange) -> Done:
    """Ends every login. Tokens go on working."""
    passwords.change(request.auth, data.proof(request), data.password)
    return DONE


@router.put("/me/email", response=Done)
def change_email(request: ApiRequest, data: EmailChange) -> Done:
    profile.set_email(request.auth, data.email, data.proof(request))
    return DONE


@router.post("/me/erase", response=Done)
def delete_account(request: ApiRequest, data: Erasure) -> Done:
    """The account's messages stay, without its name."""
    erasure.erase_own(request.auth, data.proof(request), data.hand_over_to)
    return DONE


@router.post("/password-resets", response=Done, auth=None)
def request_password_reset(request: HttpRequest, data: ResetRequest) -> Done:
    passwords.request_reset(data.account, client_network(request))
    return DONE


@router.get("/me/logins", response=Logins)
def list_logins(request: ApiRequest) -> Logins:
    return Logins(logins=logins.of_user(request.auth.id, request.session.session_key))


@router.delete("/me/logins", response=Done)
def log_out_everywhere(request: ApiRequest) -> Done:
    logins.end_all(request.auth.id)
    return DONE


@router.delete("/me/logins/{login_id}", response=Done)
def end_login(request: ApiRequest, login_id: str) -> Done:
    logins.end(request.auth.id, login_id)
    return DONE
