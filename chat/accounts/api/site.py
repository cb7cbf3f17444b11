"""Routes for a site's administrators: people and channels."""

from typing import Any

from django.core.paginator import Paginator
from django.db import transaction
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import AwareDatetime, Field
from typing_extensions import TypedDict

from chat.accounts import administration, guests
from chat.accounts.api.me import Me, me_of
from chat.errors import Invalid
from chat.identity.actor import Actor
from chat.identity.addresses import absolute_url
from chat.models import User
from chat.rooms import dependents
from chat.rooms.member_api import Dependents
from chat.schemas import ApiRequest, Id, Input

router = Router(tags=["Administration"])


class AccountChange(Input):
    is_active: bool = True
    is_staff: bool = False
    hand_over_to: str = ""
    guest: bool = False
    guest_until: AwareDatetime | None = None
    add_to: list[Id] = Field(default=[], max_length=1000, description="Channels, for a guest.")
    remove_from: list[Id] = Field(default=[], max_length=1000, description="Channels, likewise.")


class ChannelChange(Input):
    is_default: bool = False
    owner: str = ""


class Account(Me):
    is_active: bool


class Accounts(TypedDict):
    users: list[Account]
    pages: int


class PasswordLink(TypedDict):
    url: str


class SiteChannel(TypedDict):
    id: int
    title: str
    private: bool
    archived: bool
    is_default: bool
    members: int
    owner: str | None


class SiteChannels(TypedDict):
    channels: list[SiteChannel]
    pages: int


@router.get("/site/users", response=Accounts)
def list_accounts(request: ApiRequest, q: str = "", page: int = 1) -> Accounts:
    found = Paginator(administration.accounts(request.auth, q), administration.PAGE_SIZE)
    return Accounts(users=[_account(user) for user in found.get_page(page)], pages=found.num_pages)


@router.patch("/site/users/{username}", response=Account)
def change_account(request: ApiRequest, username: str, data: AccountChange) -> Account:
    """`hand_over_to` gives the account's bots, webhooks and channels to that user."""
    with transaction.atomic():
        if data.hand_over_to:
            administration.hand_over_dependents(request.auth, username, data.hand_over_to)
        if "is_staff" in data.model_fields_set and not data.is_staff:
            administration.set_administrator(request.auth, username, administrator=False)
        _change_guest(request.auth, username, data)
        if data.is_staff:
            administration.set_administrator(request.auth, username, administrator=True)
        if "is_active" in data.model_fields_set:
            administration.set_active(request.auth, username, active=data.is_active)
    return _account(administration.account(request.auth, username))


@router.get("/site/users/{username}/dependents", response=Dependents)
def list_dependents(request: ApiRequest, username: str) -> Dependents:
    """What stops when the account is deactivated or deleted, in words."""
    found = dependents.of(administration.account(request.auth, username))
    return Dependents(dependents=[one.description for one in found])


@router.post("/site/users/{username}/password-link", response=PasswordLink)
def make_password_link(request: ApiRequest, username: str) -> PasswordLink:
    path = administration.password_link_path(request.auth, username)
    return PasswordLink(url=absolute_url(path, request))


@router.get("/site/channels", response=SiteChannels)
def list_all_channels(request: ApiRequest, q: str = "", page: int = 1) -> SiteChannels:
    found = Paginator(administration.channels(request.auth, q), administration.PAGE_SIZE)
    channels = [_channel(channel) for channel in found.get_page(page)]
    return SiteChannels(channels=channels, pages=found.num_pages)


@router.patch("/site/channels/{chat_id}", response=SiteChannel)
def change_channel(request: ApiRequest, chat_id: Id, data: ChannelChange) -> SiteChannel:
    """`owner` hands the channel over to that user."""
    with transaction.atomic():
        if "is_default" in data.model_fields_set:
            administration.set_default(request.auth, chat_id, default=data.is_default)
        if data.owner:
            administration.hand_over(request.auth, chat_id, data.owner)
    return _channel(administration.channels(request.auth).get(pk=chat_id))


def _change_guest(actor: Actor, username: str, data: AccountChange) -> None:
    given, user = data.model_fields_set, administration.account(actor, username)
    if data.guest if "guest" in given else user.is_guest:
        until = data.guest_until if "guest_until" in given else user.guest_until
        guests.make_guest(actor, username, until=until)
    elif data.guest_until:
        raise Invalid(_("Only a guest has an end date."))
    else:
        guests.make_member(actor, username)
    if data.add_to or data.remove_from:
        guests.move(actor, username, add_to=data.add_to, remove_from=data.remove_from)


def _account(user: User) -> Account:
    return Account(**me_of(user), is_active=user.is_active)


def _channel(channel: Any) -> SiteChannel:
    return SiteChannel(
        id=channel.pk,
        title=channel.title,
        private=channel.private,
        archived=channel.archived,
        is_default=channel.is_default,
        members=channel.size,
        owner=channel.owner,
    )
