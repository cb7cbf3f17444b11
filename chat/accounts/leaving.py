"""What stops when somebody leaves the site, and handing it over."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.accounts import invitations
from chat.errors import Invalid
from chat.identity import people
from chat.identity.actor import Actor
from chat.models import Chat, ChatMember, Invitation, User
from chat.rooms import dependents, membership
from chat.rooms.dependents import Dependent


class Step(NamedTuple):
    dependent: Dependent
    taker: User | None

    @property
    def fate(self) -> str:
        """What offboarding does with it. A template must not look at `end`: it would call it."""
        if self.taker:
            return _("Goes to @%(name)s") % {"name": self.taker.username}
        if self.dependent.end:
            return _("Will be removed")
        return _("Nobody is there to take it") if self.dependent.hand_over else _("Will stop")


def find_heir(actor: Actor, leaver: User, name: str) -> User:
    heir = people.find_active(actor, name) if name.strip() else leaver
    if heir.is_bot or heir == leaver:
        raise Invalid(_("Name another person to hand these over to."))
    if heir.is_guest:
        raise Invalid(_("Nothing can be handed over to a guest."))
    return heir


def plan(leaver: User, heir: User) -> list[Step]:
    def taker(dependent: Dependent) -> User | None:
        if dependent.hand_over is None:
            return None
        chat_id = dependent.chat_id
        return membership.successor(chat_id, leaver.pk, heir) if chat_id else heir

    return [Step(dependent, taker(dependent)) for dependent in dependents.of(leaver)]


@transaction.atomic
def hand_over(actor: Actor, leaver: User, heir_name: str) -> list[str]:
    """Returns what became of each thing, in words."""
    steps = plan(leaver, find_heir(actor, leaver, heir_name))
    return [pass_on(step) for step in steps if step.dependent.hand_over]


def pass_on(step: Step) -> str:
    dependent, taker = step
    if not (taker and dependent.hand_over):
        return _("%(what)s: nobody is there to take it.") % {"what": dependent.description}
    dependent.hand_over(taker)
    text = _("%(what)s: now belongs to @%(name)s.")
    return text % {"what": dependent.description, "name": taker.username}


@dependents.finder
def _bots(user: User, chat_id: int | None) -> Iterator[Dependent]:
    for bot in user.bots.all():
        private = list(bot.memberships.filter(chat__private=True).values_list("chat", flat=True))
        if chat_id and chat_id not in private:
            continue
        text, count = _("Bot @%(name)s"), len(private)
        if count and not chat_id:
            text = ngettext(
                "Bot @%(name)s, through which its owner can read %(count)d private chat",
                "Bot @%(name)s, through which its owner can read %(count)d private chats",
                count,
            )
        words = {"name": bot.username, "count": count}
        yield Dependent(text % words, partial(_hand_over_bot, bot))


def _hand_over_bot(bot: User, heir: User) -> None:
    bot.bot_owner = heir
    bot.is_active, bot.stopped_with_owner = bot.is_active or bot.stopped_with_owner, False
    bot.save(update_fields=["bot_owner", "is_active", "stopped_with_owner"])


@dependents.finder
def _owned_channels(user: User, chat_id: int | None) -> Iterator[Dependent]:
    if chat_id:  # Leaving a channel passes it on by itself.
        return
    managers = ChatMember.objects.exclude(role=ChatMember.Role.MEMBER)
    others = managers.filter(membership.MAY_OWN, chat=OuterRef("chat")).exclude(user=user)
    in_charge = managers.filter(Q(role=ChatMember.Role.OWNER) | ~Exists(others), user=user)
    for member in in_charge.filter(chat__kind=Chat.Kind.CHANNEL).select_related("chat"):
        if member.role == ChatMember.Role.OWNER:
            text = _("Managing #%(title)s as its owner")
        else:
            text = _("Managing #%(title)s as its only admin")
        hand_over = partial(_hand_over_channel, member.chat_id)
        yield Dependent(text % {"title": member.chat.title}, hand_over, member.chat_id)


def _hand_over_channel(chat_id: int, taker: User) -> None:
    membership.hand_over(chat_id, taker.pk)


@dependents.finder
def _tokens_and_invitations(user: User, chat_id: int | None) -> Iterator[Dependent]:
    if chat_id:
        return
    for token in user.tokens.all():
        yield Dependent(_("API token “%(name)s”") % {"name": token.name}, end=token.delete)
    if count := invitations.count_made_by(user):
        text = _("Invitations to the site: %(count)d") % {"count": count}
        yield Dependent(text, end=Invitation.objects.filter(created_by=user).delete)
