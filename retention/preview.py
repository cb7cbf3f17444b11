"""What a choice would remove, chat by chat, before it is saved."""

from typing_extensions import TypedDict

from chat.identity.actor import Actor
from chat.rooms import access, listing
from chat.rooms.listing import ChatSummary
from chat.storage.clock import iso
from retention import measure, plan
from retention.overview import RuleView, view_of
from retention.plan import Failures
from retention.rule import Keep
from retention.standing import is_news
from retention.wishes import WhatIf


class ChatPreview(RuleView):
    id: int
    kind: str
    title: str
    # Whether the choice changes this chat's rule at all.
    changes: bool
    messages: int
    would_remove: int
    # When a grace period would end. `would_remove` is then as of that time.
    effective_at: str | None


class SettingPreview(TypedDict):
    chats: list[ChatPreview]
    would_remove: int


def of_setting(actor: Actor, keep: Keep | None) -> SettingPreview:
    chats = _preview(listing.chats_of(actor), WhatIf("setting", actor.id, keep))
    chats.sort(key=lambda chat: (chat["would_remove"], chat["changes"]), reverse=True)
    return SettingPreview(chats=chats, would_remove=sum(chat["would_remove"] for chat in chats))


def in_chat(actor: Actor, chat_id: int, what_if: WhatIf) -> ChatPreview:
    if what_if.scope == "rule":
        access.require_owner(actor, chat_id)
    return _preview([listing.one_chat(actor, chat_id)], what_if)[0]


def _preview(chats: list[ChatSummary], what_if: WhatIf) -> list[ChatPreview]:
    by_id = {chat["id"]: chat for chat in chats}
    failures: Failures = {}
    before = {one.chat_id: one.standing.latest for one in plan.make(by_id, failures)}
    plans = plan.make(before, failures, what_if)
    counts = measure.removals([one.once_in_force() for one in plans], failures)
    if failures:  # A preview with a chat missing would promise too little.
        raise next(iter(failures.values()))

    previews = []
    for one in plans:
        chat, standing = by_id[one.chat_id], one.standing
        previews.append(
            ChatPreview(
                **view_of(standing.latest, chat["peer"]["name"] if chat["peer"] else ""),
                id=one.chat_id,
                kind=chat["kind"],
                title=chat["title"],
                changes=is_news(before[one.chat_id], standing.latest),
                messages=one.state.last_seq + 1 - one.state.first_stored,
                would_remove=counts[one.chat_id],
                effective_at=iso(standing.coming_at_ms) if standing.coming else None,
            )
        )
    return previews
