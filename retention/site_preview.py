"""What an administrator's change would cost, also in chats that they are not in."""

from collections.abc import Collection, Iterable

from typing_extensions import TypedDict

from chat.models import Chat
from chat.rooms.names import chat_names
from retention import preview
from retention.choices import WhatIf
from retention.plan import Plan
from retention.preview import ChatPreview, Effect

CHATS_LISTED = 100


class SitePreview(TypedDict):
    # How many chats would keep less, and the messages that this would cost them.
    stricter: int
    at_stake: int
    # Hidden by an age but still stored. Hourly pruning, once on, removes these without waiting.
    expired: int
    # Those that would lose most.
    chats: list[ChatPreview]


def of_change(batches: Iterable[Collection[int]], what_if: WhatIf | None = None) -> SitePreview:
    """Of `what_if`, or of what the caller's transaction has changed and can still roll back."""
    found: list[Effect] = []
    expired = 0
    for chat_ids in batches:
        plans = preview.plans_for(chat_ids, what_if)
        found += preview.effects([one for one in plans if one.tightens], {})
        expired += sum(map(_expired_and_now_due, plans))
    listed = sorted(found, key=lambda one: one["at_stake"], reverse=True)[:CHATS_LISTED]
    ids = [one["id"] for one in listed]
    names, kinds = chat_names(ids), dict(Chat.objects.filter(pk__in=ids).values_list("pk", "kind"))
    return SitePreview(
        stricter=len(found),
        at_stake=sum(one["at_stake"] for one in found),
        expired=expired,
        chats=[ChatPreview(**one, kind=kinds[one["id"]], title=names[one["id"]]) for one in listed],
    )


def _expired_and_now_due(plan: Plan) -> int:
    old, new, state = plan.before.latest, plan.rules.latest, plan.state
    if old.hourly or not new.hourly or new.held:
        return 0
    return state.expired
