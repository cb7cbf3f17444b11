"""Routes that create and find users."""

from django.http import HttpRequest
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.accounts import cards, passwords, signup
from chat.accounts.cards import ProfileCard
from chat.accounts.factors import policy
from chat.identity import audit, credentials, people
from chat.identity.addresses import client_network
from chat.identity.authentication import TOKEN
from chat.identity.people import Person
from chat.rooms import access
from chat.schemas import ApiRequest, Id, Input

router = Router(tags=["Accounts"])


class NewUser(Input):
    username: str
    password: str = Field(max_length=passwords.MAX_LENGTH)
    invitation: str = ""


class CreatedUser(TypedDict):
    id: int
    username: str
    token: str


class People(TypedDict):
    users: list[Person]


@router.post("/users", response=CreatedUser, auth=None)
def create_user(request: HttpRequest, data: NewUser) -> CreatedUser:
    """Where sign-up is not open, this takes an `invitation` or an administrator's token."""
    caller = TOKEN(request)
    if caller and caller.is_staff:
        audit.note_caller(request, caller)
        user = signup.create_for_somebody(caller, data.username, data.password)
    else:
        policy.require_tokens_for_newcomers()
        network = client_network(request)
        user = signup.sign_up(data.username, data.password, secret=data.invitation, network=network)
    token = credentials.issue_token(user, "sign-up")
    return CreatedUser(id=user.pk, username=user.username, token=token)


@router.get("/users", response=People)
def find_users(request: ApiRequest, q: str = "", outside: Id | None = None) -> People:
    """The closest matches first. `outside` leaves out the members of one of the caller's chats."""
    if outside is not None:
        access.require_reader(request.auth, outside)
    return People(users=people.suggest(request.auth, q, outside_chat=outside))


@router.get("/users/{user_id}/profile", response=ProfileCard)
def get_profile_card(request: ApiRequest, user_id: Id) -> ProfileCard:
    return cards.card_of(request.auth, user_id)


@router.get("/me/blocks", response=People)
def list_blocked(request: ApiRequest) -> People:
    return People(users=people.blocked_by(request.auth))
