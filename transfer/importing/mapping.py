"""`--map`: which people in an export already have an account here."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from chat.errors import Invalid
from chat.models import User
from transfer.sources.neutral import Person


class Pair(NamedTuple):
    theirs: str
    ours: str
    may_be_heading: bool = False


def read_pairs(arguments: Iterable[str]) -> list[Pair]:
    """Each argument is THEIRS=OURS, or a file with one such pair on each line."""
    pairs: list[Pair] = []
    for argument in arguments:
        if Path(argument).is_file():
            pairs += _file_pairs(Path(argument))
        elif "=" in argument:
            theirs, _, ours = argument.rpartition("=")
            pairs.append(Pair(theirs.strip(), ours.strip()))
        else:
            raise Invalid(f"--map {argument}: this is neither THEIRS=OURS nor a file.")
    return pairs


def match(pairs: Iterable[Pair], people: Iterable[Person]) -> dict[str, User]:
    """Accounts by the export's key. A person is named by id, username, email or full name."""
    called: defaultdict[str, set[str]] = defaultdict(set)
    for person in people:
        for name in filter(None, (person.key, person.username, person.email, person.name)):
            called[_folded(name)].add(person.key)
    accounts: dict[str, User] = {}
    for theirs, ours, may_be_heading in pairs:
        found = called.get(_folded(theirs)) or called.get(theirs.removeprefix("user"))
        account = User.objects.filter(username=ours.removeprefix("@"), is_erased=False).first()
        if may_be_heading and not found and not account:
            continue
        if not found:
            raise Invalid(f"--map: the export has nobody called “{theirs}”.")
        if len(found) > 1:
            raise Invalid(
                f"--map: “{theirs}” fits several people. Give one id: {', '.join(sorted(found))}."
            )
        if not account:
            raise Invalid(f"--map: there is no account called “{ours}” here.")
        if accounts.setdefault(next(iter(found)), account) != account:
            raise Invalid(f"--map: “{theirs}” is tied to two accounts.")
    return accounts


def _folded(name: str) -> str:
    return name.removeprefix("@").casefold()


def _file_pairs(path: Path) -> Iterator[Pair]:
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise Invalid(f"--map: {path.name} is not UTF-8 text. Save it as UTF-8.") from error
    is_first = True
    for number, line in enumerate(lines, start=1):
        separator = next((mark for mark in "\t;=" if mark in line), ",")
        row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        cells = [cell.strip() for cell in row if cell.strip()]
        if len(cells) == 2:
            yield Pair(cells[0], cells[1], may_be_heading=is_first)
            is_first = False
        elif cells:
            raise Invalid(f"--map: line {number} of {path.name} should hold two names: {line}")
