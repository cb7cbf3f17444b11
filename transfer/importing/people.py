"""The accounts of an export's people. Only `--map` ever ties one to an account that exists."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from chat.accounts import guests
from chat.errors import Conflict
from chat.models import User, UserSettings
from chat.models.validators import EVERYONE, as_username, time_zones
from integrations.markup.names import one_line, stored_key
from integrations.models import ImportedChat, ImportedPerson
from transfer.importing.report import RenamedUser, Report
from transfer.sources.common_form import Person


class Account(NamedTuple):
    id: int
    username: str


class People:
    def __init__(
        self, source: str, mapped: dict[str, User], report: Report, *, make_guests: bool
    ) -> None:
        self._make_guests = make_guests
        self._source, self._mapped, self._report = source, mapped, report
        self._seen: dict[str, Account] = {}
        self._given = {EVERYONE}
        self._clashes: Counter[str] = Counter()
        rows = ImportedPerson.objects.filter(source=source)
        self._earlier = {
            key: Account(user_id, username)
            for key, user_id, username in rows.values_list("key", "user_id", "user__username")
        }
        for key, user in mapped.items():
            if (earlier := self._earlier.get(key)) and earlier.id != user.pk:
                raise Conflict(f"--map: {key} has already been imported as {earlier.username}.")

    def account(self, person: Person) -> Account:
        if person.key not in self._seen:
            key = stored_key(person.key)
            if known := self._earlier.get(key) or self._mapped.get(person.key):
                self._vouch(known.id, person.email)
            self._seen[person.key] = self._earlier.get(key) or self._add(person, key)
            self._report.users += 1
            if person.is_guest:
                self._note_guest(person, self._seen[person.key])
        return self._seen[person.key]

    @transaction.atomic
    def add_all(self, people: Iterable[Person]) -> None:
        """In one commit, since waiting for the disk is most of what an account costs."""
        for person in people:
            self.account(person)

    def username(self, person: Person) -> str:
        return self.account(person).username

    def _note_guest(self, person: Person, account: Account) -> None:
        """Somebody who is a member here may have been hired since, so that takes asking for."""
        user = User.objects.filter(pk=account.id).first()  # None for a new one in a dry run.
        if user and (user.is_erased or user.is_bot):
            return
        if user and not user.is_guest:
            self._report.note(_joined_since(user))
            if user.is_staff or not self._make_guests:
                self._report.guests_who_are_members.append(account.username)
                return
            if not self._report.dry_run:
                guests.restrict(None, user, until=person.guest_until)
        self._report.guests.append(account.username)

    def _add(self, person: Person, key: str) -> Account:
        user = self._mapped.get(person.key) or self._new_user(person)
        if not self._report.dry_run:
            with transaction.atomic(savepoint=False):
                if user.pk is None:
                    _insert(user, person.time_zone)
                ImportedPerson.objects.create(source=self._source, key=key, user=user)
        self._earlier[key] = Account(user.pk or -self._report.new_users, user.username)
        return self._earlier[key]

    def _vouch(self, user_id: int, email: str) -> None:
        """For an account that was there already, if it has the export's address."""
        if _is_address(email) and not self._report.dry_run:
            User.objects.filter(pk=user_id, email=email).update(verified_email=email)

    def _new_user(self, person: Person) -> User:
        self._report.new_users += 1
        user = User(
            username=self._free_username(person),
            display_name=one_line(person.name, 80),
            email=person.email if _is_address(person.email) else "",
            is_bot=person.is_bot,
            is_active=person.is_active,
            is_guest=person.is_guest,
            guest_until=person.guest_until if person.is_guest else None,
        )
        user.verified_email = user.email  # Whoever runs the import vouches for it.
        user.set_unusable_password()
        return user

    def _free_username(self, person: Person) -> str:
        wanted = username = as_username(one_line(person.username) or one_line(person.name).lower())
        while username.casefold() in self._given or User.objects.filter(username=username).exists():
            self._clashes[wanted] += 1
            username = f"{wanted}-{self._clashes[wanted] + 1}"
        self._given.add(username.casefold())
        if username != wanted:
            self._report.renamed.append(
                RenamedUser(id=one_line(person.key), wanted=wanted, username=username)
            )
        return username


def _joined_since(user: User) -> str:
    """Becoming a guest takes nobody out of a channel."""
    channels = guests.channels_of(user).order_by("title")
    origins = ImportedChat.objects.filter(chat__in=channels)
    imported = {origin.chat_id for origin in origins if user.pk in origin.added_user_ids}
    titles = ", ".join(f"#{channel.title}" for channel in channels if channel.pk not in imported)
    return titles and f"{user.username} is in channels that no import put them in: {titles}."


def _insert(user: User, time_zone: str) -> None:
    """Without signals: Redis learns of an account when it is first shown, or logs in."""
    User.objects.bulk_create([user])
    user.pk = User.objects.values_list("pk", flat=True).get(username=user.username)
    if time_zone in time_zones():
        UserSettings.objects.bulk_create([UserSettings(user=user, time_zone=time_zone)])


def _is_address(email: str) -> bool:
    try:
        validate_email(email)
    except ValidationError:
        return False
    return len(email) <= 254
