"""Routes for a channel's invite links."""

from django.urls import reverse
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.identity.addresses import absolute_url
from chat.identity.authentication import require_full_rights
from chat.identity.people import Person, person_of
from chat.invite_links import actions
from chat.rooms import listing
from chat.rooms.listing import ChatSummary
from chat.schemas import DONE, ApiRequest, Done, Id, Input
from chat.storage.clock import iso

router = Router(tags=["Invite links"])

YEAR = 366 * 86_400


class NewInviteLink(Input):
    expires_in: int | None = Field(default=7 * 86_400, ge=1, le=YEAR, strict=True)


class InviteLink(TypedDict):
    token: str
    url: str
    created_by: Person
    created_at: str
    expires_at: str | None


class InviteLinks(TypedDict):
    links: list[InviteLink]


@router.get("/chats/{chat_id}/invite-links", response=InviteLinks)
def list_invite_links(request: ApiRequest, chat_id: Id) -> InviteLinks:
    require_full_rights(request)
    links = actions.links_of(request.auth, chat_id)
    return InviteLinks(links=[_present(request, link) for link in links])


@router.post("/chats/{chat_id}/invite-links", response=InviteLink)
def create_invite_link(request: ApiRequest, chat_id: Id, data: NewInviteLink) -> InviteLink:
    """`expires_in` is in seconds; with null the link works until it is revoked."""
    return _present(request, actions.create(request.auth, chat_id, seconds=data.expires_in))


@router.delete("/chats/{chat_id}/invite-links/{token}", response=Done)
def revoke_invite_link(request: ApiRequest, chat_id: Id, token: str) -> Done:
    actions.revoke(request.auth, chat_id, token)
    return DONE


@router.post("/invite-links/{token}/accept", response=ChatSummary)
def accept_invite_link(request: ApiRequest, token: str) -> ChatSummary:
    return listing.one_chat(request.auth, actions.accept(request.auth, token).pk)


def _present(request: ApiRequest, link: actions.Link) -> InviteLink:
    return InviteLink(
        token=link.token,
        url=absolute_url(reverse("invite-link", args=[link.token]), request),
        created_by=person_of(link.maker.user),
        created_at=iso(link.terms.created_ms),
        expires_at=iso(link.terms.expires_ms) if link.terms.expires_ms else None,
    )
