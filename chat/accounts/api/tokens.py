"""Routes for API tokens and bots."""

from datetime import timedelta

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.accounts import tokens
from chat.identity.people import Person, person_of
from chat.models import ApiToken
from chat.schemas import DONE, ApiRequest, Done, Id, Input
from chat.storage.clock import iso, to_ms

router = Router(tags=["Tokens and bots"])


class NewToken(Input):
    name: str
    bot: str = ""
    read_only: bool = False
    expires_in: int | None = Field(default=None, ge=1, le=tokens.MAX_DAYS * 86_400, strict=True)


class NewBot(Input):
    username: str
    display_name: str = ""


class TokenSummary(TypedDict):
    id: int
    name: str
    username: str
    created_at: str
    expires_at: str | None
    read_only: bool


class CreatedToken(TokenSummary):
    token: str


class Tokens(TypedDict):
    tokens: list[TokenSummary]


class Bots(TypedDict):
    bots: list[Person]


@router.get("/me/tokens", response=Tokens)
def list_tokens(request: ApiRequest) -> Tokens:
    return Tokens(tokens=[_present(token) for token in tokens.owned(request.auth)])


@router.post("/me/tokens", response=CreatedToken)
def create_token(request: ApiRequest, data: NewToken) -> CreatedToken:
    """For the caller, or for the `bot` of theirs with that username. It is shown only once.

    `expires_in` is in seconds; with null the token works until it is revoked.
    """
    lifetime = timedelta(seconds=data.expires_in) if data.expires_in else None
    stored, secret = tokens.create(
        request.auth, data.name, data.bot, read_only=data.read_only, lifetime=lifetime
    )
    return CreatedToken(**_present(stored), token=secret)


@router.delete("/me/tokens/{token_id}", response=Done)
def revoke_token(request: ApiRequest, token_id: Id) -> Done:
    tokens.revoke(request.auth, token_id)
    return DONE


@router.get("/me/bots", response=Bots)
def list_bots(request: ApiRequest) -> Bots:
    return Bots(bots=[person_of(bot) for bot in tokens.bots_of(request.auth)])


@router.post("/me/bots", response=Person)
def create_bot(request: ApiRequest, data: NewBot) -> Person:
    return person_of(tokens.create_bot(request.auth, data.username, data.display_name))


@router.delete("/me/bots/{username}", response=Done)
def delete_bot(request: ApiRequest, username: str) -> Done:
    tokens.delete_bot(request.auth, username)
    return DONE


def _present(token: ApiToken) -> TokenSummary:
    return TokenSummary(
        id=token.pk,
        name=token.name,
        username=token.user.username,
        created_at=iso(to_ms(token.created_at)),
        expires_at=iso(to_ms(token.expires_at)) if token.expires_at else None,
        read_only=token.read_only,
    )
