"""Slash commands: ours, and those that bots' owners have registered."""

import re
from collections.abc import Iterator
from html import escape

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from chat.accounts.tokens import own_bot
from chat.errors import Conflict, Invalid, NotFound
from chat.identity import people
from chat.identity.actor import Actor
from chat.messages.completions import Completion
from chat.messages.compose import check_text
from chat.messages.thread_roots import root_of
from chat.models import ChatMember, User
from chat.rooms import access
from chat.storage.limits import throttle
from integrations.interactions import responses
from integrations.interactions.built_in import BUILT_IN, Typed
from integrations.interactions.origin import Origin
from integrations.markup.names import one_line
from integrations.models import SlashCommand
from integrations.slack import ids, outgoing
from integrations.socket_mode import requests

MAX_PER_BOT, MAX_DESCRIPTION = 50, 100
NAME = r"[\w-]{1,32}"
_TYPED = re.compile(rf"/({NAME})(?:\s(.*))?", re.DOTALL)


def owned(actor: Actor) -> QuerySet[SlashCommand]:
    found = SlashCommand.objects.filter(bot__bot_owner=actor.id).select_related("bot")
    return found.order_by("name", "pk")


@transaction.atomic
def register(actor: Actor, bot: str, name: str, description: str = "") -> SlashCommand:
    """Registering a bot's command again changes its description."""
    holder = User.objects.select_for_update().get(pk=own_bot(actor, bot).pk)
    name = name.strip().removeprefix("/").lower()
    if not re.fullmatch(NAME, name):
        raise Invalid(_("A command is one word of at most 32 letters, digits, - and _."))
    if name in BUILT_IN:
        raise Conflict(_("/%(name)s is one of Tidechat's own commands.") % {"name": name})
    if holder.commands.exclude(name=name).count() >= MAX_PER_BOT:
        raise Conflict(_("A bot has at most %(limit)d commands.") % {"limit": MAX_PER_BOT})
    described = {"description": one_line(description, MAX_DESCRIPTION)}
    return holder.commands.update_or_create(name=name, defaults=described)[0]


def remove(actor: Actor, command_id: int) -> None:
    if not owned(actor).filter(pk=command_id).delete()[0]:
        raise NotFound(_("Your bots have no such command."))


def run(actor: Actor, chat_id: int, text: str, thread: int | None) -> str | None:
    """What to tell the person, which may be "". None if the text is no command."""
    access.require_writer(actor, chat_id)
    check_text(text)
    found = _TYPED.fullmatch(text)
    if not found:
        return None
    name, rest = found[1].lower(), (found[2] or "").strip()
    thread = None if thread is None else root_of(actor, chat_id, thread, write=True)
    if name in BUILT_IN:
        return BUILT_IN[name].run(Typed(actor, chat_id, thread, rest))
    command = _in_chat(chat_id).filter(name=name).first()
    if command is None:
        _refuse_if_known(actor, name)
        return None
    throttle("bot-request", actor.id, limit=120, seconds=60)
    origin, channel = Origin(command.bot_id, chat_id, actor.id, thread), ids.of_chat(chat_id)
    payload = origin.ways_back(requests.site_for(command.bot_id)) | {
        "command": f"/{name}",
        "text": escape(rest, quote=False),
        "user_id": ids.of_user(actor.id),
        "user_name": people.by_id([actor.id])[actor.id]["username"],
        "channel_id": channel.id,
        "channel_name": channel.name,
        "team_id": ids.TEAM,
        "team_domain": ids.DOMAIN,
        "api_app_id": outgoing.bot_ids(command.bot_id)["app_id"],
        "is_enterprise_install": "false",
    }
    if responses.has_content(answer := requests.ask(command.bot_id, "slash_commands", payload)):
        responses.respond(origin, answer)
    return ""


def complete(chat_id: int, start: str) -> Iterator[Completion]:
    labels = {name: str(one.description) for name, one in BUILT_IN.items()}
    for command in _in_chat(chat_id).filter(name__startswith=start).select_related("bot"):
        labels.setdefault(command.name, command.description or command.bot.name)
    for name in sorted(name for name in labels if name.startswith(start)):
        yield Completion(kind="command", text=f"/{name}", label=labels[name], person=None)


def forget_with_bot(instance: User, **_kwargs: object) -> None:
    """For when a user is saved."""
    if instance.is_erased:
        instance.commands.all().delete()


def _refuse_if_known(actor: Actor, name: str) -> None:
    """In Slack a command works everywhere, and what follows it is not meant for the whole chat."""
    own_chats = ChatMember.objects.filter(user=actor.id).values("chat")
    known = Q(bot__bot_owner=actor.id) | Q(bot__memberships__chat__in=own_chats)
    commands = SlashCommand.objects.filter(known, name=name, bot__is_active=True)
    if command := commands.select_related("bot").order_by("pk").first():
        text = _(
            "/%(name)s works only in chats that @%(bot)s is in. "
            "To send this as text, put a space before it."
        )
        raise Conflict(text % {"name": name, "bot": command.bot.username}, code="bot_away")


def _in_chat(chat_id: int) -> QuerySet[SlashCommand]:
    """Of two with one name, the older counts."""
    return SlashCommand.objects.filter(bot__memberships__chat=chat_id).order_by("pk")
