"""What a site's administrators do with people and channels. All of it is on the audit trail."""

from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import leaving, passwords
from chat.accounts.factors import actions as factor_actions
from chat.accounts.sso import linking
from chat.errors import Invalid
from chat.identity import audit, people
from chat.identity.actor import Actor, require_administrator
from chat.models import Chat, ChatMember, User
from chat.rooms import access, membership, roles

PAGE_SIZE = 50


def accounts(actor: Actor, typed: str = "") -> QuerySet[User]:
    require_administrator(actor)
    text = typed.strip().removeprefix("@")
    named = Q(username__icontains=text) | Q(display_name__icontains=text)
    found = User.objects.filter(named | Q(email__icontains=text), is_erased=False)
    return found.select_related("sso_identity").order_by("is_bot", "username")


def account(actor: Actor, username: str) -> User:
    require_administrator(actor)
    return people.find(actor, username)


@transaction.atomic
def set_active(actor: Actor, username: str, *, active: bool) -> None:
    user = somebody_else(actor, username)
    if active:
        require_may_be_active(user)
    if user.is_active != active:
        user.is_active = active
        user.save(update_fields=["is_active"])


def require_may_be_active(user: User) -> None:
    if user.bot_owner and not user.bot_owner.is_active:
        raise Invalid(_("This bot's owner is deactivated."))
    if user.bot_owner and user.bot_owner.is_guest:
        raise Invalid(_("This bot's owner is a guest."))
    if user.has_ended:
        raise Invalid(_("This guest's end date has passed. Change it first."))


@transaction.atomic
def hand_over_dependents(actor: Actor, username: str, heir_name: str) -> list[str]:
    user = account(actor, username)
    outcomes = leaving.hand_over(actor, user, heir_name)
    # What belongs to a chat goes to somebody else, if the person named is not in it.
    what = gettext_noop("Handed bots, webhooks and channels over, naming %(name)s. %(outcomes)s")
    heir = people.find(actor, heir_name).username
    audit.record(actor, audit.Kind.ACCOUNT, what, user, name=heir, outcomes=" ".join(outcomes))
    return outcomes


@transaction.atomic
def set_administrator(actor: Actor, username: str, *, administrator: bool) -> None:
    user = somebody_else(actor, username)
    if administrator and user.is_bot:
        raise Invalid(_("A bot cannot be an administrator."))
    if administrator and user.is_guest:
        raise Invalid(_("A guest cannot be an administrator. Make them a member first."))
    if user.is_staff != administrator:
        user.is_staff = user.is_superuser = administrator
        user.save(update_fields=["is_staff", "is_superuser"])


def password_link_path(actor: Actor, username: str) -> str:
    user = somebody_else(actor, username)
    if user.is_bot or not user.is_active:
        raise Invalid(_("Only an active person can have a password."))
    audit.record(actor, audit.Kind.FACTOR, gettext_noop("Made a link that sets the password"), user)
    return passwords.link_path(user, maker_id=actor.id)


def reset_second_factors(actor: Actor, username: str) -> None:
    factor_actions.reset(actor, somebody_else(actor, username))


@transaction.atomic
def unlink_sso(actor: Actor, username: str) -> None:
    linking.unlink(actor, somebody_else(actor, username))


def channels(actor: Actor, typed: str = "") -> QuerySet[Chat]:
    """Private ones too. Each comes with its `size`, and its `owner`'s username."""
    require_administrator(actor)
    owners = ChatMember.objects.filter(chat=OuterRef("pk"), role=ChatMember.Role.OWNER)
    text = typed.strip().removeprefix("#")
    found = Chat.objects.filter(kind=Chat.Kind.CHANNEL, title__icontains=text)
    owner = Subquery(owners.values("user__username")[:1])
    return found.annotate(size=Count("members"), owner=owner).order_by("-is_default", "title", "pk")


@transaction.atomic
def set_default(actor: Actor, chat_id: int, *, default: bool) -> None:
    channel = _channel(actor, chat_id)
    if default and (channel.private or channel.archived):
        raise Invalid(_("New people can join only a public channel that is not archived."))
    if Chat.objects.filter(pk=chat_id, is_default=not default).update(is_default=default):
        what = (
            gettext_noop("Made it a default channel")
            if default
            else gettext_noop("Made it an ordinary channel")
        )
        audit.record(actor, audit.Kind.CHAT, what, channel)


@transaction.atomic
def hand_over(actor: Actor, chat_id: int, username: str) -> None:
    channel, owner = _channel(actor, chat_id), roles.find_new_owner(actor, username)
    membership.hand_over(channel.pk, owner.pk)


def somebody_else(actor: Actor, username: str) -> User:
    """So that the last administrator cannot shut themselves out."""
    user = account(actor, username)
    if user.pk == actor.id:
        raise Invalid(_("You cannot do this to your own account."))
    return user


def _channel(actor: Actor, chat_id: int) -> Chat:
    require_administrator(actor)
    chat = access.lock(chat_id)
    if chat.kind != Chat.Kind.CHANNEL:
        raise access.no_such_chat()
    return chat
