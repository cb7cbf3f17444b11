"""Telegram's service records as notices."""

from chat.messages.plain import literal
from transfer.sources.neutral import Entry
from transfer.telegram.shapes import DELETED_ACCOUNT, Message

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
    "group_call": "imported_called",
}
_DONE_TO_ONESELF = {"imported_added": "imported_joined", "imported_removed": "imported_left"}


def notice(message: Message, sent_at: int) -> Entry:
    name = message.actor or DELETED_ACCOUNT
    code = _CODES.get(message.action)
    if not code:
        text = literal(f"{name}: {message.action.replace('_', ' ')}")
        return Entry(message.id, sent_at, None, text=text, code="imported")
    if message.members == [message.actor]:
        code = _DONE_TO_ONESELF.get(code, code)
    people = ", ".join(member or DELETED_ACCOUNT for member in message.members)
    params = {"name": name, "title": message.title or "", "people": people}
    return Entry(message.id, sent_at, None, code=code, params=params)
