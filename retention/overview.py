"""A chat's rule as one person sees it."""

from typing import Literal

from typing_extensions import TypedDict

from chat.accounts.api import HistorySetting
from chat.identity.actor import Actor
from chat.models import Chat, ChatMember, User
from chat.rooms import access
from chat.storage.clock import iso
from retention import actions, consent, holds, measure, notices, plan, settle, state, wording
from retention.models import ChatPolicy, Override, SitePolicy
from retention.plan import Plan
from retention.rule import Rule
from retention.wishes import keep_of

Right = Literal["set_rule", "hold", "lift", "confirm"]


class RuleView(TypedDict):
    type: Literal["count", "age", "all"]
    value: int | None
    reason: str
    reason_code: str
    label: str
    summary: str


class Pending(RuleView):
    effective_at: str
    would_remove: int
    export_url: str


class Chosen(HistorySetting):
    label: str


class Overview(RuleView):
    would_remove: int
    held: bool
    pending: Pending | None
    removed_under: RuleView | None
    automatic: bool
    override: Chosen | None
    channel_rule: Chosen | None
    may: list[Right]
    # In a direct chat: who has already agreed to lift the hold, or to confirm the pending rule.
    agreed_by: int | None


def overview(actor: Actor, chat_id: int) -> Overview:
    member = access.membership(actor, chat_id)
    current = plan.make_one(chat_id)
    if not current.is_stored:  # A grace period has ended, or a crash swallowed a change.
        settle.settle([chat_id])
        current = plan.make_one(chat_id)

    peer = _peer_name(member)
    policy = ChatPolicy.objects.filter(chat=chat_id).first() or ChatPolicy()
    override = Override.objects.filter(member=member).first()
    removed_under = state.removed_under(chat_id, current.state.first_visible)
    step = holds.LIFT if policy.hold else actions.confirmation_of(current)
    return Overview(
        **view_of(current.standing.rule, peer),
        would_remove=measure.removal(current),
        held=current.standing.latest.held,
        pending=_pending(current, peer),
        removed_under=view_of(removed_under, peer) if removed_under else None,
        automatic=SitePolicy.current().automatic,
        override=_setting(override) if override else None,
        channel_rule=_setting(policy),
        may=_rights(actor, member, policy, current),
        agreed_by=policy.agreed_by_id if policy.agreed_to == step else None,
    )


def view_of(rule: Rule, peer_name: str = "") -> RuleView:
    return RuleView(
        type=rule.keep.type if rule.keep else "all",
        value=rule.keep.value if rule.keep else None,
        reason=wording.reason(rule, peer_name),
        reason_code=rule.reason,
        label=wording.label(rule),
        summary=wording.summary(rule),
    )


def _pending(current: Plan, peer_name: str) -> Pending | None:
    if not current.standing.coming:
        return None
    return Pending(
        **view_of(current.standing.coming, peer_name),
        effective_at=iso(current.standing.coming_at_ms),
        would_remove=measure.removal(current.once_in_force()),
        export_url=notices.export_url(current.chat_id),
    )


def _rights(actor: Actor, member: ChatMember, policy: ChatPolicy, current: Plan) -> list[Right]:
    speaks = consent.speaks_for_chat(actor, member)
    owns = speaks and not member.chat.has_fixed_members
    rights: dict[Right, bool] = {
        "set_rule": owns,
        "hold": not policy.hold and (owns or actor.is_staff),
        "lift": holds.may_lift(actor, member, policy.hold),
        "confirm": speaks and current.standing.coming is not None,
    }
    return [right for right, granted in rights.items() if granted]


def _peer_name(member: ChatMember) -> str:
    if member.chat.kind != Chat.Kind.DIRECT:
        return ""
    people = User.objects.filter(memberships__chat=member.chat, is_bot=False)
    peer = people.exclude(pk=member.user_id).first()
    return peer.name if peer else ""


def _setting(choice: ChatPolicy | Override) -> Chosen | None:
    keep = keep_of(choice.type, choice.value)
    return Chosen(type=keep.type, value=keep.value, label=wording.amount(keep)) if keep else None
