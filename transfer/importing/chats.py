"""Finds or makes the chat that a conversation goes into, and adds its members."""

from django.db import transaction

from chat.models import Chat, ChatMember, User
from chat.rooms import audited, membership
from integrations.markup.names import one_line, stored_key
from integrations.models import ImportedChat
from transfer.sources.common_form import Conversation

Role = ChatMember.Role


def find(source: str, key: str) -> ImportedChat | None:
    return ImportedChat.objects.filter(source=source, key=stored_key(key)).first()


@transaction.atomic
def obtain(
    source: str, conversation: Conversation, roles: dict[int, str], into: Chat | None
) -> ImportedChat:
    """`roles` has every member, by user id. What people have changed here since is left alone."""
    origin = find(source, conversation.key) or ImportedChat.objects.create(
        source=source,
        key=stored_key(conversation.key),
        chat=into or _chat_for(conversation, list(roles)),
    )
    if origin.chat.has_fixed_members and origin.added_user_ids:
        return origin
    unseen = User.objects.filter(pk__in=roles, is_erased=False).exclude(
        pk__in=origin.added_user_ids
    )
    if joining := list(unseen.order_by("pk").values_list("pk", flat=True)):
        membership.enrol(origin.chat_id, joining)
        if not origin.chat.has_fixed_members:
            members = unseen.filter(is_guest=False).values_list("pk", flat=True)
            _give_roles(origin.chat, {user_id: roles[user_id] for user_id in members})
        origin.added_user_ids += joining
        origin.save()
    return origin


def _chat_for(conversation: Conversation, user_ids: list[int]) -> Chat:
    if conversation.kind in {Chat.Kind.DIRECT, Chat.Kind.SAVED}:
        kind = Chat.Kind.DIRECT if len(user_ids) == 2 else Chat.Kind.SAVED
        pair = Chat.pair_of(user_ids[0], user_ids[-1])
        return Chat.objects.get_or_create(pair=pair, defaults={"kind": kind, "private": True})[0]
    is_channel = conversation.kind == Chat.Kind.CHANNEL
    return Chat.objects.create(
        kind=conversation.kind,
        title=(one_line(conversation.title, 100) or "Untitled") if is_channel else "",
        topic=one_line(conversation.topic, 300),
        private=conversation.private or not is_channel,
        archived=conversation.archived,
    )


def _give_roles(chat: Chat, roles: dict[int, str]) -> None:
    admins = [user_id for user_id, role in roles.items() if role == Role.ADMIN]
    chat.members.filter(user__in=admins).update(role=Role.ADMIN)
    audited.record_role(chat, admins, Role.ADMIN)
    owner_id = next((user_id for user_id, role in roles.items() if role == Role.OWNER), None)
    if owner_id and not chat.members.filter(role=Role.OWNER).exists():
        membership.hand_over(chat.pk, owner_id)
