"""`--into`: which of an export's channels go into a channel that exists."""

import shlex
from collections.abc import Iterable

from chat.errors import Conflict, Invalid
from chat.models import Chat
from transfer.importing import chats
from transfer.sources.common_form import Conversation, Export

_CHANNELS = Chat.objects.filter(kind=Chat.Kind.CHANNEL)


def targets(arguments: Iterable[str], export: Export) -> dict[str, Chat]:
    """Channels by the conversation's key. Each argument is OURS or THEIRS=OURS."""
    chosen: dict[str, Chat] = {}
    for argument in arguments:
        theirs, _, ours = (part.strip().removeprefix("#") for part in argument.rpartition("="))
        chat = _our_channel(ours)
        conversation = _their_channel(theirs, chat, export)
        earlier = chats.find(export.source, conversation.key)
        if earlier and earlier.chat_id != chat.pk:
            raise Conflict(
                f"--into: “{conversation.title}” has already been imported as chat "
                f"{earlier.chat_id}. Lift its hold and delete it first."
            )
        if conversation.private and not chat.private:
            raise Invalid(
                f"--into: “{conversation.title}” is private, and anybody can read “{chat.title}”."
            )
        if chosen.setdefault(conversation.key, chat) != chat:
            raise Invalid(f"--into: “{conversation.title}” is sent into two channels.")
    return chosen


def warning(conversation: Conversation, *, dry_run: bool) -> str:
    """For a channel that is about to be made, if its title is taken."""
    twin = _CHANNELS.filter(title__iexact=conversation.title).order_by("pk").first()
    if conversation.kind != Chat.Kind.CHANNEL or not twin:
        return ""
    option = f"--into {shlex.quote(f'{conversation.title}={twin.pk}')}"
    return f"A channel called “{twin.title}” already exists (chat {twin.pk}). " + (
        f"The import would make a second one; to add to the first, give {option}."
        if dry_run
        else "The import made a second one. To have only the first, lift the second's hold, "
        f"delete it and run this again with {option}."
    )


def _our_channel(name: str) -> Chat:
    by_id = list(_CHANNELS.filter(pk=name)) if name.isdecimal() else []
    found = by_id or list(_CHANNELS.filter(title__iexact=name).order_by("pk"))
    if not found:
        raise Invalid(f"--into: there is no channel “{name}” here.")
    if len(found) > 1:
        ids = ", ".join(str(chat.pk) for chat in found)
        raise Invalid(f"--into: several channels are called “{name}”. Give one id: {ids}.")
    return found[0]


def _their_channel(name: str, chat: Chat, export: Export) -> Conversation:
    """Without a name: the export's only channel, or the one that is called as ours is."""
    found = [each for each in export.conversations if each.kind == Chat.Kind.CHANNEL]
    wanted = name or chat.title
    if name or len(found) != 1:
        found = [
            each
            for each in found
            if wanted.casefold() in {each.title.casefold(), each.key.casefold()}
        ]
    if not found:
        raise Invalid(f"--into: the export has no channel called “{wanted}”. Give THEIRS=OURS.")
    if len(found) > 1:
        keys = ", ".join(each.key for each in found)
        raise Invalid(
            f"--into: “{wanted}” fits several of the export's channels. Give one: {keys}."
        )
    return found[0]
