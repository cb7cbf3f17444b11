"""Routes for invitations to the site."""

from ninja import Router
from pydantic import AwareDatetime, Field
from typing_extensions import TypedDict

from chat.accounts import invitations
from chat.identity.addresses import absolute_url
from chat.identity.authentication import require_full_rights
from chat.models import Invitation
from chat.schemas import DONE, ApiRequest, Done, Id, Input
from chat.storage.clock import iso, to_ms

router = Router(tags=["Administration"])


class NewSiteInvitation(Input):
    email: str = ""
    reusable: bool = False
    days: int = Field(default=invitations.DEFAULT_DAYS, ge=1, le=invitations.MAX_DAYS)
    guest: bool = False
    guest_until: AwareDatetime | None = None
    channels: list[Id] = Field(default=[], max_length=1000, description="Where a guest is put.")


class SiteInvitation(TypedDict):
    id: int
    invitation: str
    url: str
    email: str
    reusable: bool
    expires_at: str
    guest: bool
    guest_until: str | None
    channels: list[int]


class SiteInvitations(TypedDict):
    invitations: list[SiteInvitation]


@router.get("/site/invitations", response=SiteInvitations)
def list_site_invitations(request: ApiRequest) -> SiteInvitations:
    require_full_rights(request)
    pending = invitations.pending(request.auth)
    return SiteInvitations(invitations=[_present(request, one) for one in pending])


@router.post("/site/invitations", response=SiteInvitation)
def invite_to_site(request: ApiRequest, data: NewSiteInvitation) -> SiteInvitation:
    """`url` is for a browser, and `invitation` for `POST /users`."""
    return _present(request, invitations.create(request.auth, **data.model_dump()))


@router.delete("/site/invitations/{invitation_id}", response=Done)
def revoke_site_invitation(request: ApiRequest, invitation_id: Id) -> Done:
    invitations.revoke(request.auth, invitation_id)
    return DONE


def _present(request: ApiRequest, invitation: Invitation) -> SiteInvitation:
    return SiteInvitation(
        id=invitation.pk,
        invitation=invitation.secret,
        url=absolute_url(invitation.get_absolute_url(), request),
        email=invitation.email,
        reusable=invitation.reusable,
        expires_at=iso(to_ms(invitation.expires_at)),
        guest=invitation.is_guest,
        guest_until=iso(to_ms(invitation.guest_until)) if invitation.guest_until else None,
        channels=[channel.pk for channel in invitation.channels.all()],
    )
