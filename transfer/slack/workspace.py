"""The people and channel names of one Slack export."""

import re
from collections.abc import Iterable

from chat.messages.rendering.render import MENTION
from chat.storage.clock import from_ms
from integrations.markup.names import one_line
from integrations.slack.references import Names
from transfer.slack.json_types import Message, Profile, User
from transfer.sources.common_form import LATEST_MS, Person, UsernameOf

_SLACKBOT = Person("USLACKBOT", "Slackbot", "slackbot", is_bot=True)
# Old exports name an integration only in the notice that it was added.
_INTEGRATION = re.compile(r"/services/(\w+)\|([^<>|]+)>")


class Workspace:
    def __init__(self, users: list[User], channel_names: dict[str, str]) -> None:
        self.listed = [_person(user) for user in users]
        self.channel_names = channel_names
        self._people = {_SLACKBOT.key: _SLACKBOT} | {each.key: each for each in self.listed}
        self._integrations: dict[str, str] = {}

    def person(self, user_id: str, profile: Profile | None = None) -> Person:
        """Guests from other workspaces are missing from users.json."""
        if user_id not in self._people:
            name = profile.name if profile else None
            user = User(user_id, name, profile=profile, is_stranger=bool(self.listed))
            self._people[user_id] = _person(user)
        return self._people[user_id]

    def knows(self, user_id: str) -> bool:
        return user_id in self._people

    def name_of(self, user_id: str) -> str:
        return self._people[user_id].name if self.knows(user_id) else user_id

    def author(self, message: Message) -> Person | None:
        user_id = message.user or (message.comment.user if message.comment else None)
        if user_id and (self.knows(user_id) or not message.bot_id):
            return self.person(user_id, message.user_profile)
        return None

    def integration_name(self, message: Message) -> str:
        profile = message.bot_profile or Profile()
        return profile.name or self._integrations.get(message.bot_id or "") or "bot"

    def note_integration(self, text: str) -> None:
        self._integrations.update(_INTEGRATION.findall(text))


class Mentions(Names):
    """Words one message's references, and keeps whom it mentions."""

    def __init__(self, workspace: Workspace, username_of: UsernameOf) -> None:
        super().__init__()
        self._workspace = workspace
        self._username_of = username_of
        self.people: list[Person] = []
        self.of_channel = False

    def user(self, user_id: str, label: str) -> str:
        if not self._workspace.knows(user_id):
            return super().user(user_id, label)
        person = self._workspace.person(user_id)
        self.people.append(person)
        return "@" + self._username_of(person)

    def channel(self, channel_id: str, label: str) -> str:
        return super().channel(channel_id, self._workspace.channel_names.get(channel_id, label))

    def everyone(self) -> str:
        self.of_channel = True
        return super().everyone()


def renamed_mentions(markdown: str, people: Iterable[Person], username_of: UsernameOf) -> str:
    """Our own export mentions people by the usernames that they had where it was made."""
    usernames = {person.username.casefold(): username_of(person) for person in people}

    def renamed(mention: re.Match[str]) -> str:
        old = mention[1].casefold()
        new = usernames.get(old, old)
        return mention[0] if new.casefold() == old else f"@{new}"

    return MENTION.sub(renamed, markdown) if usernames else markdown


def _person(user: User) -> Person:
    profile = user.profile or Profile()
    name = profile.real_name or user.real_name or profile.display_name or user.name or user.id
    is_guest = bool(user.is_restricted or user.is_ultra_restricted or user.is_stranger)
    ends = profile.guest_expiration_ts or 0
    return Person(
        key=user.id,
        name=one_line(name),
        username=user.name or "",
        email=profile.email or "",
        time_zone=user.tz or "",
        is_bot=user.is_bot,
        is_active=not user.deleted,
        is_guest=is_guest and not user.is_bot,
        guest_until=from_ms(int(ends * 1000)) if is_guest and 0 < ends * 1000 < LATEST_MS else None,
    )
