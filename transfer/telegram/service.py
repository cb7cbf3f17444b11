"""Telegram's service records as notices."""

from chat.messages.plain import literal
from integrations.markup.names import one_line
from transfer.sources.common_form import SourceMessage
from transfer.telegram.json_types import DELETED_ACCOUNT, Message, Text

_CODES = {
    "create_group": "imported_created",
    "create_channel": "imported_created",
    "edit_group_title": "imported_renamed",
    "invite_members": "imported_added",
    "remove_members": "imported_removed",
    "join_group_by_link": "imported_joined",
    "join_group_by_request": "imported_joined",
    "pin_message": "imported_pinned",
    "phone_call": "imported_called",
    "conference_call": "imported_called",
    "group_call": "imported_called",
}
_DONE_TO_ONESELF = {"imported_added": "imported_joined", "imported_removed": "imported_left"}


def notice(message: Message, sent_at: int) -> SourceMessage:
    name = one_line(message.actor or DELETED_ACCOUNT)
    code = _CODES.get(message.action)
    if not code:
        text = literal(f"{name}: {_in_words(message)}")
        return SourceMessage(message.id, sent_at, None, text=text, code="imported")
    if message.members == [message.actor]:
        code = _DONE_TO_ONESELF.get(code, code)
    people = ", ".join(member or DELETED_ACCOUNT for member in message.members)
    params = {"name": name, "title": message.title or "", "people": people}
    params = {key: one_line(value) for key, value in params.items()}
    return SourceMessage(message.id, sent_at, None, code=code, params=params)


def _in_words(message: Message) -> str:
    """For the records that we have no notice of our own for."""
    details = {
        "renamed a topic to": message.new_title,
        "added tasks:": "; ".join(f"{task.id}. {_plain(task.text)}" for task in message.items),
        "marked tasks as done:": ", ".join(map(str, message.completed)),
        "marked tasks as not done:": ", ".join(map(str, message.incompleted)),
    }
    said = "; ".join(f"{what} {detail}" for what, detail in details.items() if detail)
    return one_line(said or message.information_text or message.action.replace("_", " "))


def _plain(text: Text) -> str:
    parts = [text] if isinstance(text, str) else text
    return "".join(part if isinstance(part, str) else part.text for part in parts)
