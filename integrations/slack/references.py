"""What Slack writes in angle brackets: people, channels, groups, dates and links."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from chat.messages.plain import escape
from integrations.markup import elements

REFERENCE = r"<(?P<target>[@\#!][^<>|\n]+|[a-zA-Z][\w+.-]*:[^<>|\s]+)(?:\|(?P<label>[^<>]*))?>"
# Neither an export nor a webhook says what a user group is called.
UNNAMED_GROUP = "@group"

_REFERENCE = re.compile(REFERENCE)
_EVERYONE = {"channel", "here", "everyone", "group"}
_DATE = re.compile(r"date\^(\d{1,10})\^")


class Names:
    """Words the people and channels that a message refers to. An export knows more of them."""

    def __init__(self, *, link_names: bool = False) -> None:
        self.link_names = link_names
        """Whether @here and @everyone count without their brackets."""

    def user(self, user_id: str, label: str) -> str:
        return "@" + (label.removeprefix("@") or user_id)

    def channel(self, channel_id: str, label: str) -> str:
        return "#" + escape(label or channel_id)

    def number(self, slack_id: str) -> int:
        """Our own id of the person or public channel, or 0."""
        return 0

    def everyone(self) -> str:
        return "@channel"


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def to_markdown(reference: re.Match[str], names: Names) -> str:
    target, label = unescape(reference["target"]), unescape(reference["label"] or "")
    sigil, name = target[0], target[1:]
    if sigil == "@":
        return names.user(name, label)
    if sigil == "#":
        return names.channel(name, label)
    if sigil == "!":
        return names.everyone() if name in _EVERYONE else escape(_special(name, label))
    return elements.link(target, escape(label))


def as_words(text: str, name_of: Callable[[str], str]) -> str:
    def worded(reference: re.Match[str]) -> str:
        target, label = reference["target"], reference["label"] or ""
        if target[0] == "!":
            return _special(target[1:], label)
        return name_of(target[1:]) if target[0] == "@" else label or target

    return _REFERENCE.sub(worded, text)


def with_addresses_shown(text: str) -> str:
    """For where a label can be no link."""

    def shown(reference: re.Match[str]) -> str:
        target, label = reference["target"], reference["label"] or ""
        is_hidden = target.startswith("http") and label not in target
        return f"{label} ({target})" if is_hidden else reference[0]

    return _REFERENCE.sub(shown, text)


def as_typed(code: str) -> str:
    """Slack makes links even inside code."""
    return unescape(_REFERENCE.sub(lambda found: found["label"] or found["target"], code))


def _special(command: str, label: str) -> str:
    if command.startswith("subteam^"):
        return "@" + label.removeprefix("@") if label else UNNAMED_GROUP
    if date := _DATE.match(command):
        return label or f"{datetime.fromtimestamp(int(date[1]), UTC):%Y-%m-%d %H:%M} UTC"
    return label or "@" * (command in _EVERYONE) + command
