"""Deleting an account. Its messages stay, so its row does too, with nothing personal left in it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from chat.accounts import leaving
from chat.accounts.confirming import Proof, confirmed_user
from chat.accounts.profile import replace_avatar
from chat.errors import Conflict, TidechatError
from chat.history import threads
from chat.identity.actor import Actor
from chat.models import Block, Chat, Invitation, SavedItem, SsoIdentity, User, UserSettings
from chat.rooms.membership import dismiss


@transaction.atomic
def erase_own(actor: Actor, proof: Proof, heir_name: str = "") -> None:
    user = confirmed_user(actor, proof)
    _require_another_administrator(user.pk)
    if heir_name:
        leaving.hand_over(actor, user, heir_name)
    erase(user.pk)


@transaction.atomic
def erase(user_id: int) -> None:
    _require_another_administrator(user_id)
    user = User.objects.select_for_update().get(pk=user_id)
    for bot in user.bots.all():
        erase(bot.pk)
    _forget_what_is_followed_and_saved(user)
    _leave_chats(user)
    user.tokens.all().delete()
    user.factors.all().delete()
    user.recovery_codes.all().delete()
    SsoIdentity.objects.filter(user=user).delete()
    user.sidebar_sections.all().delete()
    user.mention_groups.clear()
    UserSettings.objects.filter(user=user).delete()
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    Invitation.objects.filter(created_by=user).delete()

    user.username = f"deleted~{user.pk}"  # Nobody can sign up with a "~", so it is never taken.
    user.display_name = user.first_name = user.last_name = user.email = ""
    user.verified_email = user.awaited_email = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.is_guest, user.guest_until = False, None
    user.is_erased, user.bot_owner, user.last_login = True, None, None
    user.set_unusable_password()
    replace_avatar(user, "")
    user.save()


def _require_another_administrator(user_id: int) -> None:
    administrators = User.objects.filter(is_staff=True, is_active=True)
    if not administrators.filter(pk=user_id).exists():
        return
    if list(administrators.select_for_update().values_list("pk", flat=True)) == [user_id]:
        text = _("The site needs an administrator. Make somebody else one first.")
        raise Conflict(text, code="last_administrator")


def _forget_what_is_followed_and_saved(user: User) -> None:
    SavedItem.objects.filter(member__user=user).delete()
    for chat_id in user.memberships.values_list("chat_id", flat=True):
        for root, _follows in list(threads.choices(chat_id, user.pk)):
            threads.change(chat_id, user.pk, root, "forget")


def _leave_chats(user: User) -> None:
    """A direct chat stays as it is, for the other person."""
    for member in user.memberships.select_related("chat").order_by("chat_id"):
        if member.chat.kind == Chat.Kind.SAVED:
            # A hold keeps the messages, but does not keep the account.
            with suppress(TidechatError), transaction.atomic():
                member.chat.delete()
        elif member.chat.kind != Chat.Kind.DIRECT:
            dismiss(member)
