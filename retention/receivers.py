"""Refreshes a chat's rule whenever something that it depends on changes, also in admin."""

from functools import partial

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.translation import gettext as _

from chat import signals
from chat.errors import Conflict
from chat.history.put_back import GAP
from chat.messages.notices import register
from chat.models import Chat, ChatMember
from retention import holds, keeping, rule_notices
from retention.models import ChatPolicy, Override, SitePolicy
from retention.refresh import refresh, refresh_all

register(rule_notices.CHANGED, rule_notices.word_changed)
register(rule_notices.PENDING, rule_notices.word_pending)
register(GAP, rule_notices.word_gap)
register(keeping.ASKED, keeping.word_asked)
register(keeping.DECLINED, keeping.word_declined)


@receiver(signals.members_changed)
def follow_members(chat_id: int, **_kwargs: object) -> None:
    refresh([chat_id])


@receiver(signals.history_setting_changed)
def follow_setting(user_id: int, own_choice: bool, **_kwargs: object) -> None:
    chat_ids = ChatMember.objects.filter(user=user_id).values_list("chat_id", flat=True)
    refresh(list(chat_ids), own_choice=own_choice)


@receiver([post_save, post_delete], sender=Override)
def follow_override(instance: Override, **_kwargs: object) -> None:
    chat_ids = [instance.member.chat_id]
    transaction.on_commit(partial(refresh, chat_ids, own_choice=instance.own_choice))


@receiver([post_save, post_delete], sender=ChatPolicy)
def follow_chat_policy(instance: ChatPolicy, **_kwargs: object) -> None:
    transaction.on_commit(partial(refresh, [instance.chat_id]))


@receiver([post_save, post_delete], sender=SitePolicy)
def follow_site_policy(**_kwargs: object) -> None:
    transaction.on_commit(refresh_all)


@receiver(signals.chat_deleting)
def keep_held_chat(chat: Chat, **_kwargs: object) -> None:
    if holds.is_held(chat.pk):
        raise Conflict(_("This chat is on hold, so it cannot be deleted."), code="on_hold")
