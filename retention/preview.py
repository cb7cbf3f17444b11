"""What a choice would remove, chat by chat, before it is saved."""

from collections.abc import Collection, Sequence

from typing_extensions import TypedDict

from chat.identity import people
from chat.identity.actor import Actor
from chat.identity.visibility import people_for
from chat.rooms import access, listing
from chat.rooms.listing import ChatSummary
from chat.storage.clock import iso
from retention import measure, plan
from retention.choices import WhatIf, keep_of
from retention.plan import Failures, Plan
from retention.present import RuleView, view_of
from retention.rule import Keep


class Effect(RuleView):
    id: int
    # Whether the choice changes this chat's rule at all.
    changes: bool
    messages: int
    # Of those, how many the rule would not keep, and how many of these only because of the choice.
    would_remove: int
    at_stake: int
    # How many would stay only because they are marked as kept.
    spared: int
    # When a grace period would end. The figures are then as of that time.
    effective_at: str | None


class ChatPreview(Effect):
    kind: str
    title: str


class SettingPreview(TypedDict):
    chats: list[ChatPreview]
    would_remove: int
    at_stake: int


def of_setting(actor: Actor, keep: Keep | None) -> SettingPreview:
    chats = _preview(listing.chats_of(actor), WhatIf("setting", actor.id, keep))
    chats.sort(key=lambda one: (one["at_stake"], one["would_remove"], one["changes"]), reverse=True)
    return SettingPreview(
        chats=chats,
        would_remove=sum(chat["would_remove"] for chat in chats),
        at_stake=sum(chat["at_stake"] for chat in chats),
    )


def in_chat(actor: Actor, chat_id: int, what_if: WhatIf) -> ChatPreview:
    if what_if.scope == "rule":
        access.require_owner(actor, chat_id)
    return _preview([listing.one_chat(actor, chat_id)], what_if)[0]


def of_leaving(actor: Actor, chat_id: int, username: str) -> ChatPreview:
    member = access.membership(actor, chat_id)
    member_ids = [member.pk]
    if username:
        access.require_manager(actor, chat_id)
        named = member.chat.members.filter(user=people.find(actor, username))
        member_ids = list(named.values_list("pk", flat=True))
    return in_chat(actor, chat_id, WhatIf("leave", member_ids=member_ids))


def of_adding(actor: Actor, chat_id: int, usernames: Collection[str]) -> ChatPreview:
    access.membership(actor, chat_id)
    added = people_for(actor).filter(username__in=usernames, is_bot=False, is_active=True)
    outsiders = added.exclude(memberships__chat=chat_id)
    chosen = outsiders.values_list("settings__history_type", "settings__history_value")
    return in_chat(actor, chat_id, WhatIf("add", newcomers=[keep_of(*one) for one in chosen]))


def plans_for(chat_ids: Collection[int], what_if: WhatIf | None = None) -> list[Plan]:
    failures: Failures = {}
    own_choice = what_if is not None and what_if.scope in {"setting", "override"}
    plans = plan.make(chat_ids, failures, what_if, own_choice=own_choice)
    _require_none(failures)
    return plans


def effects(plans: Sequence[Plan], peer_names: dict[int, str]) -> list[Effect]:
    failures: Failures = {}
    gone, at_stake = measure.gone_once_in_force(plans, failures), measure.at_stake(plans, failures)
    spared = measure.spared([one for one in plans if one.state.kept_seqs], failures)
    _require_none(failures)
    return [
        Effect(
            **view_of(one.rules.latest, peer_names.get(one.chat_id, "")),
            id=one.chat_id,
            changes=one.changes,
            messages=one.state.readable,
            would_remove=gone[one.chat_id],
            at_stake=at_stake[one.chat_id] if one.changes else 0,
            spared=spared.get(one.chat_id, 0),
            effective_at=iso(one.rules.coming_at_ms) if one.rules.coming else None,
        )
        for one in plans
    ]


def _preview(chats: list[ChatSummary], what_if: WhatIf) -> list[ChatPreview]:
    by_id = {chat["id"]: chat for chat in chats}
    peer_names = {chat["id"]: chat["peer"]["name"] for chat in chats if chat["peer"]}
    return [
        ChatPreview(**effect, kind=by_id[effect["id"]]["kind"], title=by_id[effect["id"]]["title"])
        for effect in effects(plans_for(by_id, what_if), peer_names)
    ]


def _require_none(failures: Failures) -> None:
    """A preview with a chat missing would promise too little."""
    if failures:
        raise next(iter(failures.values()))
