"""A chat's rule as one person sees it."""

from typing import Literal

from chat.accounts.api import HistorySetting
from chat.history.rewrite import MAX_KEPT
from chat.history.rule import removed_under
from chat.identity.actor import Actor
from chat.models import Chat, ChatMember, User
from chat.rooms import access
from chat.storage.clock import iso
from retention import actions, consent, grace, holds, measure, plan, rule_notices, wording
from retention.choices import keep_of
from retention.models import ChatPolicy, Override, SitePolicy
from retention.plan import Plan
from retention.present import RuleView, view_of, view_of_current
from retention.refresh import refresh
from retention.rule import Choices, decide

Right = Literal["set_rule", "hold", "lift", "confirm"]


class Pending(RuleView):
    effective_at: str
    would_remove: int
    export_url: str


class Chosen(HistorySetting):
    label: str


class Overview(RuleView):
    would_remove: int
    # Of those, how many have expired and are out of sight already.
    expired: int
    held: bool
    pending: Pending | None
    removed_under: RuleView | None
    automatic: bool
    # A sentence on how long kept messages stay, and how many of them a chat can have.
    of_kept: str
    max_kept: int
    # Whether keeping somebody else's message takes their consent.
    keeping_needs_consent: bool
    override: Chosen | None
    channel_rule: Chosen | None
    # In saved messages: what they keep without an override, which a site's ceiling can limit.
    without_override: RuleView | None
    may: list[Right]
    # In a direct chat: who has already agreed to lift the hold, or to confirm the pending rule.
    agreed_by: int | None


def overview(actor: Actor, chat_id: int) -> Overview:
    member = access.membership(actor, chat_id)
    current = plan.make_one(chat_id)
    if not current.is_stored:  # A grace period has ended, or a crash swallowed a change.
        refresh([chat_id])
        current = plan.make_one(chat_id)

    peer = _peer_name(member)
    policy = ChatPolicy.objects.filter(chat=chat_id).first() or ChatPolicy()
    override = Override.objects.filter(member=member).first()
    state, site = current.state, SitePolicy.current().site
    removing = removed_under(chat_id, state.first_visible)
    saved = decide(Choices("saved", []), site._replace(held=False))
    step = holds.LIFT if policy.hold else actions.confirmation_of(current)
    return Overview(
        **view_of_current(current.rules, peer),
        would_remove=measure.of_one(measure.due, current),
        expired=state.expired,
        held=current.rules.latest.held,
        pending=_pending(current, peer),
        removed_under=view_of(grace.decode(removing).current, peer) if removing else None,
        automatic=site.hourly,
        of_kept=wording.of_kept(current.rules.latest),
        max_kept=MAX_KEPT,
        keeping_needs_consent=consent.protects_authors(member.chat, current.rules),
        override=_setting(override) if override else None,
        channel_rule=_setting(policy),
        without_override=view_of(saved) if member.chat.kind == Chat.Kind.SAVED else None,
        may=_rights(actor, member, policy, current),
        agreed_by=policy.agreed_by_id if policy.agreed_to == step else None,
    )


def _pending(current: Plan, peer_name: str) -> Pending | None:
    if not current.rules.coming:
        return None
    return Pending(
        **view_of(current.rules.coming, peer_name),
        effective_at=iso(current.rules.coming_at_ms),
        would_remove=measure.of_one(measure.at_stake, current),
        export_url=rule_notices.export_url(current.chat_id),
    )


def _rights(actor: Actor, member: ChatMember, policy: ChatPolicy, current: Plan) -> list[Right]:
    speaks = consent.speaks_for_chat(actor, member)
    owns = speaks and not member.chat.has_fixed_members
    rights: dict[Right, bool] = {
        "set_rule": owns,
        "hold": not policy.hold and (owns or actor.is_staff),
        "lift": holds.may_lift(actor, member, policy.hold),
        "confirm": speaks and current.rules.coming is not None,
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
