"""Routes for slash commands and for the controls in bots' messages."""

from typing import Annotated

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.schemas import DONE, ApiRequest, Done, Id, Input, Seq
from integrations import models
from integrations.interactions import clicks, commands
from integrations.slack.arrangement import MAX_CONTROLS

router = Router(tags=["Bots"])


class NewCommand(Input):
    bot: str = Field(max_length=100, description="The username of one of the caller's bots.")
    name: str = Field(max_length=100)
    description: str = Field(default="", max_length=commands.MAX_DESCRIPTION)


class Command(TypedDict):
    id: int
    bot: str
    name: str
    description: str


class Commands(TypedDict):
    commands: list[Command]


class TypedCommand(Input):
    text: str
    thread: Seq | None = None


class CommandResult(TypedDict):
    is_command: bool
    note: str


class Selection(Input):
    control: Id
    values: Annotated[list[str], Field(max_length=MAX_CONTROLS)]


class Click(Input):
    control: Id = Field(description="Its place among all the controls of `extra.layout`, from 0.")
    chosen: list[Selection] = Field(default=[], max_length=MAX_CONTROLS)


class MessageClick(Click):
    version: Id = Field(description="That of `extra.layout`.")


class EphemeralClick(Click):
    ticket: str = Field(description="From the `ephemeral` event.")


@router.get("/me/commands", response=Commands)
def list_commands(request: ApiRequest) -> Commands:
    """The slash commands of the caller's bots."""
    return Commands(commands=list(map(_shown, commands.owned(request.auth))))


@router.post("/me/commands", response=Command)
def register_command(request: ApiRequest, data: NewCommand) -> Command:
    return _shown(commands.register(request.auth, data.bot, data.name, data.description))


@router.delete("/me/commands/{command_id}", response=Done)
def remove_command(request: ApiRequest, command_id: Id) -> Done:
    commands.remove(request.auth, command_id)
    return DONE


@router.post("/chats/{chat_id}/commands", response=CommandResult)
def run_command(request: ApiRequest, chat_id: Id, data: TypedCommand) -> CommandResult:
    """Does nothing with a text that is no command: send that as a message."""
    note = commands.run(request.auth, chat_id, data.text, data.thread)
    return CommandResult(is_command=note is not None, note=note or "")


@router.post("/chats/{chat_id}/messages/{seq}/clicks", response=Done)
def click_in_message(request: ApiRequest, chat_id: Id, seq: Seq, data: MessageClick) -> Done:
    """Answers once the bot has acknowledged it."""
    clicks.in_message(request.auth, chat_id, seq, data.version, _click(data))
    return DONE


@router.post("/chats/{chat_id}/ephemeral/clicks", response=Done)
def click_in_ephemeral(request: ApiRequest, chat_id: Id, data: EphemeralClick) -> Done:
    clicks.in_ephemeral(request.auth, chat_id, data.ticket, _click(data))
    return DONE


def _click(data: Click) -> clicks.Click:
    chosen = {choice.control: choice.values for choice in data.chosen}
    return clicks.Click(data.control, chosen)


def _shown(one: models.SlashCommand) -> Command:
    return Command(id=one.pk, bot=one.bot.username, name=one.name, description=one.description)
