"""conversations.*: chats and their members."""

from django.db.models import Count, Q

from chat.errors import Conflict, Invalid
from chat.identity.actor import Actor
from chat.messages.compose import storable
from chat.messages.references import channel_name
from chat.models import Chat, ChatMember, User
from chat.rooms import access, actions, membership
from integrations.slack import ids, mrkdwn
from integrations.slack.controls import Json
from integrations.slack.references import with_addresses_shown
from integrations.web_api.call import Call
from integrations.web_api.channels import called, find_user, visible_to
from integrations.web_api.objects import conversations_of
from integrations.web_api.paging import page_of
from integrations.web_api.registry import method

WRONG_KIND = "method_not_supported_for_channel_type"
MAX_NAME, MAX_TOPIC, MAX_USERS = 80, 250, 1000
TYPES = {
    "public_channel": Q(kind=Chat.Kind.CHANNEL, private=False),
    "private_channel": Q(kind=Chat.Kind.CHANNEL, private=True),
    "mpim": Q(kind=Chat.Kind.GROUP),
    "im": Q(kind__in=[Chat.Kind.DIRECT, Chat.Kind.SAVED]),
}


@method("conversations.list")
def list_conversations(call: Call) -> Json:
    types = list(map(str, call.items("types"))) or ["public_channel"]
    if not TYPES.keys() >= set(types):
        raise Invalid(f"`types` may hold {', '.join(TYPES)}.", code="invalid_types")
    chats = visible_to(call.actor).filter(Q(*(TYPES[one] for one in types), _connector=Q.OR))
    if call.flag("exclude_archived"):
        chats = chats.filter(archived=False)
    found, rest = page_of(call, chats)
    return {"channels": conversations_of(call.actor, found)} | rest


@method("conversations.info")
def info(call: Call) -> Json:
    return _one(call.actor, call.chat_id)


@method("conversations.members")
def members(call: Call) -> Json:
    chat = access.membership(call.actor, call.chat_id).chat
    found, rest = page_of(call, chat.members.filter(user__is_active=True))
    return {"members": list(ids.of_users(one.user_id for one in found).values())} | rest


@method("conversations.open")
def open_conversation(call: Call) -> Json:
    if call.text("channel"):
        return _one(call.actor, access.membership(call.actor, call.chat_id).chat_id)
    users = _users(call, "users_list_not_supplied")
    names, everyone = [user.username for user in users], {call.actor.id, *(u.pk for u in users)}
    if len(everyone) <= 2:
        return _one(call.actor, actions.open_direct(call.actor, names).pk)
    groups = visible_to(call.actor).filter(kind=Chat.Kind.GROUP, archived=False)
    counted = groups.alias(
        size=Count("members"), named=Count("members", filter=Q(members__user__in=everyone))
    )
    same = counted.filter(size=len(everyone), named=len(everyone)).first()
    return _one(call.actor, (same or actions.create_group(call.actor, names)).pk)


@method("conversations.create")
def create(call: Call) -> Json:
    name = call.required("name", "invalid_name_required").removeprefix("#")
    if len(name) > MAX_NAME:
        raise Invalid(f"A name has at most {MAX_NAME} characters.", code="invalid_name_maxlength")
    if not channel_name(name):
        raise Invalid("A name needs a letter or a digit.", code="invalid_name_punctuation")
    if called(call.actor, name):
        raise Conflict("There is a channel of this name.", code="name_taken")
    chat = actions.create_channel(call.actor, name, private=call.flag("is_private"))
    return _one(call.actor, chat.pk)


@method("conversations.join", invalid=WRONG_KIND)
def join(call: Call) -> Json:
    was_in = ChatMember.objects.filter(chat=call.chat_id, user=call.actor.id).exists()
    membership.add(call.actor, call.chat_id, User.objects.get(pk=call.actor.id).username)
    warning = "already_in_channel"
    again = {"warning": warning, "response_metadata": {"warnings": [warning]}} if was_in else {}
    return _one(call.actor, call.chat_id) | again


@method("conversations.invite", invalid=WRONG_KIND, blocked="cant_invite")
def invite(call: Call) -> Json:
    chat, users = access.membership(call.actor, call.chat_id).chat, _users(call, "no_user")
    if [user.pk for user in users] == [call.actor.id]:
        raise Invalid("Use conversations.join.", code="cant_invite_self")
    if chat.members.filter(user__in=users).count() == len(set(users)):
        raise Conflict("They are in the channel already.", code="already_in_channel")
    membership.add(call.actor, chat.pk, *(user.username for user in users))
    return _one(call.actor, chat.pk)


@method("conversations.setTopic")
def set_topic(call: Call) -> Json:
    if len(call.text("topic")) > MAX_TOPIC:
        raise Invalid(f"A topic has at most {MAX_TOPIC} characters.", code="too_long")
    access.require_open(access.membership(call.actor, call.chat_id).chat)
    topic = mrkdwn.to_plain(
        with_addresses_shown(call.text("topic")),
        lambda id_: f"@{find_user(call.actor, id_).username}",
    )
    actions.update(call.actor, call.chat_id, topic=topic)
    return _one(call.actor, call.chat_id)


def _users(call: Call, if_none: str) -> list[User]:
    given = call.items("users")
    if not 0 < len(given) <= MAX_USERS:
        code = "too_many_users" if given else if_none
        raise Invalid(f"`users` takes 1 to {MAX_USERS} ids.", code=code)
    return [find_user(call.actor, storable(str(one))) for one in given]


def _one(actor: Actor, chat_id: int) -> Json:
    for conversation in conversations_of(actor, list(visible_to(actor).filter(pk=chat_id))):
        return {"channel": conversation}
    raise access.no_such_chat()
