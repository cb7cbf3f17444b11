"""What stops when somebody leaves the site, and handing it over."""

from collections.abc import Iterator
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.accounts import invitations
from chat.errors import Invalid
from chat.identity import people
from chat.identity.actor import Actor
from chat.models import Chat, ChatMember, User
from chat.rooms import dependents, membership
from chat.rooms.dependents import Dependent


@transaction.atomic
def hand_over(actor: Actor, leaver: User, heir_name: str) -> list[str]:
    """Returns what became of each thing, in words."""
    heir = people.find_active(actor, heir_name) if heir_name.strip() else leaver
    if heir.is_bot or heir.is_guest or heir == leaver:
        raise Invalid(_("Name another person to hand these over to."))
    outcomes = []
    for description, pass_on in dependents.of(leaver):
        if pass_on:
            taker = pass_on(heir)
            text = (
                _("%(what)s: now belongs to @%(name)s.")
                if taker
                else _("%(what)s: nobody is there to take it.")
            )
            outcomes.append(text % {"what": description, "name": taker and taker.username})
    return outcomes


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


def _hand_over_bot(bot: User, heir: User) -> User:
    bot.bot_owner = heir
    bot.is_active, bot.stopped_with_owner = bot.is_active or bot.stopped_with_owner, False
    bot.save(update_fields=["bot_owner", "is_active", "stopped_with_owner"])
    return heir


@dependents.finder
def _owned_channels(user: User, chat_id: int | None) -> Iterator[Dependent]:
    if chat_id:  # Leaving a channel passes it on by itself.
        return
    owned = user.memberships.filter(role=ChatMember.Role.OWNER, chat__kind=Chat.Kind.CHANNEL)
    for member in owned.select_related("chat").order_by("chat_id"):
        text = _("Managing #%(title)s as its owner") % {"title": member.chat.title}
        yield Dependent(text, partial(_hand_over_channel, member))


def _hand_over_channel(owner: ChatMember, heir: User) -> User | None:
    if taker := membership.successor(owner.chat_id, owner.user_id, heir):
        membership.hand_over(owner.chat_id, taker.pk)
    return taker


@dependents.finder
def _tokens_and_invitations(user: User, chat_id: int | None) -> Iterator[Dependent]:
    if chat_id:
        return
    for token in user.tokens.all():
        yield Dependent(_("API token “%(name)s”") % {"name": token.name})
    if count := invitations.count_made_by(user):
        yield Dependent(_("Invitations to the site: %(count)d") % {"count": count})
