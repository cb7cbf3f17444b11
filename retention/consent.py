"""Steps that cost history need a channel's owner, an administrator, or both people in a pair."""

from chat.identity.actor import Actor
from chat.models import Chat, ChatMember
from retention.grace import ChatRules
from retention.models import ChatPolicy


def speaks_for_chat(actor: Actor, member: ChatMember) -> bool:
    """Whether this member may take such a step, or in a direct chat their half of it."""
    return actor.is_staff or member.chat.has_fixed_members or member.role == member.Role.OWNER


def agree(actor: Actor, member: ChatMember, step: str) -> bool:
    """Notes the member's agreement, and says whether that is enough. Needs the chat's lock."""
    people = member.chat.members.filter(user__is_bot=False, user__is_erased=False)
    others = people.exclude(user=actor.id).values_list("user_id", flat=True)
    if actor.is_staff or not member.chat.has_fixed_members or not others:
        return True
    ChatPolicy.objects.get_or_create(chat=member.chat)
    policy = ChatPolicy.objects.filter(chat=member.chat)
    if policy.filter(agreed_to=step, agreed_by__in=list(others)).exists():
        policy.update(agreed_to="", agreed_by=None)
        return True
    policy.update(agreed_to=step, agreed_by=actor.id)
    return False


def protects_authors(chat: Chat, rules: ChatRules) -> bool:
    """In a direct chat whose messages disappear, or soon will, only their author can keep them."""
    by_age = any(one.keep and one.keep.type == "age" for one in (rules.current, rules.latest))
    return by_age and chat.kind == Chat.Kind.DIRECT
