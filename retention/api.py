"""Routes for a chat's rule, previews, holds and the site's policy."""

from typing import Literal

from django.forms import model_to_dict
from ninja import Router
from pydantic import AwareDatetime, Field, StrictInt
from typing_extensions import TypedDict

from chat.accounts.api import HistorySetting
from chat.schemas import ApiRequest, Id, Input
from retention import actions, holds, keeping_api, preview
from retention.choices import WhatIf
from retention.models import SitePolicy
from retention.overview import Overview, overview
from retention.preview import ChatPreview, SettingPreview
from retention.rule import Keep
from retention.site_preview import SitePreview

router = Router(tags=["Retention"])
router.add_router("", keeping_api.router)


class Choice(Input):
    history: HistorySetting | None

    @property
    def keep(self) -> Keep | None:
        return Keep(**self.history) if self.history else None


class ChoiceInChat(Choice):
    scope: Literal["override", "rule", "add"] = "override"
    usernames: list[str] = Field(default=[], max_length=5000, description="For `add`.")


class RuleConfirmation(Input):
    effective_at: AwareDatetime | None = None


class Held(TypedDict):
    held: bool


class SiteChange(Input):
    automatic: bool = False
    hold: bool = False
    floor_count: StrictInt | None = None
    floor_days: StrictInt | None = None
    ceiling_count: StrictInt | None = None
    ceiling_days: StrictInt | None = None


class SiteView(SiteChange):
    default_count: int


@router.get("/chats/{chat_id}/retention", response=Overview)
def get_retention(request: ApiRequest, chat_id: Id) -> Overview:
    """The rule in force, and how many messages a prune would remove now."""
    return overview(request.auth, chat_id)


@router.put("/chats/{chat_id}/retention/override", response=Overview)
def set_override(request: ApiRequest, chat_id: Id, data: Choice) -> Overview:
    """The caller's setting for this chat alone. `null` goes back to their usual one."""
    actions.set_override(request.auth, chat_id, data.keep)
    return overview(request.auth, chat_id)


@router.put("/chats/{chat_id}/retention/rule", response=Overview)
def set_channel_rule(request: ApiRequest, chat_id: Id, data: Choice) -> Overview:
    """A channel's own rule, for its owner to set. `null` goes back to the members' settings."""
    actions.set_channel_rule(request.auth, chat_id, data.keep)
    return overview(request.auth, chat_id)


@router.post("/chats/{chat_id}/retention/preview", response=ChatPreview)
def preview_choice(request: ApiRequest, chat_id: Id, data: ChoiceInChat) -> ChatPreview:
    """What an override, a channel's own rule or adding people would remove. Changes nothing."""
    if data.scope == "add":
        return preview.of_adding(request.auth, chat_id, data.usernames)
    return preview.in_chat(request.auth, chat_id, WhatIf(data.scope, request.auth.id, data.keep))


@router.get("/chats/{chat_id}/retention/preview/lift", response=ChatPreview)
def preview_lifting(request: ApiRequest, chat_id: Id) -> ChatPreview:
    """What lifting the chat's hold would remove."""
    return preview.in_chat(request.auth, chat_id, WhatIf("lift"))


@router.get("/chats/{chat_id}/retention/preview/leave", response=ChatPreview)
def preview_leaving(request: ApiRequest, chat_id: Id, username: str = "") -> ChatPreview:
    """What the chat would lose without the setting of the caller, or of a member to be removed."""
    return preview.of_leaving(request.auth, chat_id, username)


@router.post("/chats/{chat_id}/retention/confirm", response=Overview)
def confirm_pending_rule(request: ApiRequest, chat_id: Id, data: RuleConfirmation) -> Overview:
    """Ends the grace period. In a direct chat both people have to."""
    actions.confirm(request.auth, chat_id, data.effective_at)
    return overview(request.auth, chat_id)


@router.put("/chats/{chat_id}/retention/hold", response=Held)
def hold_chat(request: ApiRequest, chat_id: Id) -> Held:
    """For a channel's owner, or for an administrator in any chat."""
    holds.hold(request.auth, chat_id)
    return Held(held=True)


@router.delete("/chats/{chat_id}/retention/hold", response=Held)
def lift_hold(request: ApiRequest, chat_id: Id) -> Held:
    """Starts a grace period. In a direct chat both people have to."""
    holds.lift(request.auth, chat_id)
    return Held(held=holds.is_held(chat_id))


@router.post("/me/settings/preview", response=SettingPreview)
def preview_setting(request: ApiRequest, data: Choice) -> SettingPreview:
    """What this `history` setting would remove from each of the caller's chats."""
    return preview.of_setting(request.auth, data.keep)


@router.get("/site/retention", response=SiteView)
def get_site_policy(request: ApiRequest) -> SiteView:
    """For administrators."""
    return _site_view(actions.site_policy(request.auth))


@router.patch("/site/retention", response=SiteView)
def change_site_policy(request: ApiRequest, data: SiteChange) -> SiteView:
    """For administrators: automatic pruning, the hold on the whole site, floor and ceiling."""
    changes = data.model_dump(exclude_unset=True)
    return _site_view(actions.change_site_policy(request.auth, **changes))


@router.post("/site/retention/preview", response=SitePreview)
def preview_site_policy(request: ApiRequest, data: SiteChange) -> SitePreview:
    """For administrators: what such a change would cost the site's chats. Changes nothing."""
    return actions.preview_site_policy(request.auth, **data.model_dump(exclude_unset=True))


def _site_view(policy: SitePolicy) -> SiteView:
    return SiteView(**model_to_dict(policy), default_count=policy.site.default_count)
