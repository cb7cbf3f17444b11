"""`--map`: which people in an export already have an account here."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from chat.errors import Invalid
from chat.models import User
from integrations.markup.names import one_line
from transfer.importing.map_file import read_map_file
from transfer.sources.common_form import Person


def match(arguments: Iterable[str], people: Iterable[Person]) -> dict[str, User]:
    """Accounts by the export's key. Each argument is THEIRS=OURS, or a file of such pairs."""
    exported = _ExportedPeople(people)
    accounts: dict[str, User] = {}
    for where, theirs, ours in _pairs(arguments, exported):
        found, account = exported.called(theirs), _account(ours)
        if not found:
            is_swapped = exported.called(ours) and _account(theirs)
            hint = " The name in the export comes first." if is_swapped else ""
            raise Invalid(f"{where}: the export has nobody called “{theirs}”.{hint}")
        if len(found) > 1:
            ids = ", ".join(sorted(found))
            raise Invalid(f"{where}: “{theirs}” fits several people. Give one id: {ids}.")
        if not account:
            raise Invalid(f"{where}: there is no account called “{ours}” here.")
        if accounts.setdefault(next(iter(found)), account) != account:
            raise Invalid(f"{where}: “{theirs}” is tied to two accounts.")
    return accounts


class _ExportedPeople:
    """The export's people by id, username, email and full name."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._keys: defaultdict[str, set[str]] = defaultdict(set)
        for person in people:
            for name in filter(None, (person.key, person.username, person.email, person.name)):
                self._keys[_folded(name)].add(person.key)

    def called(self, name: str) -> set[str]:
        return self._keys.get(_folded(name)) or self._keys.get(name.removeprefix("user"), set())


def _pairs(arguments: Iterable[str], exported: _ExportedPeople) -> Iterator[tuple[str, str, str]]:
    """Each pair after the place that it came from."""
    for argument in arguments:
        if (path := Path(argument)).is_file():
            lines = read_map_file(
                path, lambda name: bool(exported.called(name)), lambda name: bool(_account(name))
            )
            for number, theirs, ours in lines:
                yield f"--map, line {number} of {path.name}", theirs, ours
        elif "=" in argument:
            theirs, _, ours = argument.rpartition("=")
            yield "--map", theirs.strip(), ours.strip()
        else:
            raise Invalid(f"--map {argument}: this is neither THEIRS=OURS nor a file.")


def _account(username: str) -> User | None:
    return User.objects.filter(
        username=one_line(username).removeprefix("@"), is_erased=False
    ).first()


def _folded(name: str) -> str:
    return one_line(unicodedata.normalize("NFKC", name)).removeprefix("@").casefold()
