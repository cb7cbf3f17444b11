"""Keeps desks in step with links, with pruning, and with people who leave."""

from collections.abc import Collection, Iterator
from functools import partial

from django.db.models import QuerySet
from django.db.models.signals import post_delete, post_save, pre_delete, pre_save
from django.dispatch import receiver
from django.utils.translation import gettext as _

from chat.models import ChatMember, User
from chat.rooms import dependents
from chat.rooms.dependents import Dependent
from retention.signals import pruned
from vk_pipeline.desk import switching, tracking
from vk_pipeline.desk.models import Conversation, Desk, State
from vk_pipeline.models import Community


@receiver(pre_save, sender=Community)
def compare_link(instance: Community, **_kwargs: object) -> None:
    stored = Community.objects.filter(pk=instance.pk)
    instance.relinked = stored.exclude(chat=instance.chat_id, group_id=instance.group_id).exists()


@receiver(post_save, sender=Community)
def follow_link(instance: Community, created: bool, **_kwargs: object) -> None:
    if created:
        switching.switch_on(instance)
    elif instance.relinked:
        switching.start_over(instance)


@receiver(post_delete, sender=Community)
def follow_unlinking(instance: Community, **_kwargs: object) -> None:
    switching.announce(instance.chat_id)


@receiver(pre_delete, sender=Desk)
def wait_for_filing(instance: Desk, **_kwargs: object) -> None:
    """Django listed what goes with the desk without its lock, so a batch may have added more."""
    if Desk.objects.select_for_update().filter(pk=instance.pk).exists():
        instance.conversations.all().delete()


@receiver(pruned)
def forget_pruned_customers(chat_ids: Collection[int], **_kwargs: object) -> None:
    desks = Desk.objects.filter(community__chat__in=chat_ids)
    for chat_id in desks.values_list("community__chat", flat=True):
        tracking.current(chat_id)


@dependents.finder
def _assigned(user: User, chat_id: int | None) -> Iterator[Dependent]:
    members = user.memberships.filter(chat__vk_community__desk__isnull=False).select_related("chat")
    for member in members.filter(chat=chat_id) if chat_id else members:
        if count := _open_of(member).count():
            text = _("VK conversations assigned in “%(title)s”: %(count)d")
            description = text % {"title": member.chat.title, "count": count}
            hand_over = partial(_hand_over, member)
            yield Dependent(description, hand_over, member.chat_id, end=partial(hand_over, None))


def _open_of(member: ChatMember) -> QuerySet[Conversation]:
    return member.vk_conversations.exclude(state=State.CLOSED)


def _hand_over(member: ChatMember, heir: User | None) -> None:
    """With no heir, they are anybody's to take."""
    taker = heir.memberships.filter(chat=member.chat_id).first() if heir else None
    _open_of(member).update(assignee=taker)
    member.vk_conversations.update(assignee=None)
    switching.announce(member.chat_id)
