"""What an import did, or in a dry run would do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypedDict

from chat.accounts.sso import rules
from integrations.markup.names import one_line
from transfer.sources.common_form import Skipped


class ChatReport(TypedDict):
    id: int | None
    kind: str
    title: str
    members: list[str]
    messages: int
    put_on_hold: bool


class RenamedUser(TypedDict):
    id: str
    wanted: str
    username: str


@dataclass
class Report:
    dry_run: bool
    users: int = 0
    new_users: int = 0
    already_imported: int = 0
    files: int = 0
    chats: list[ChatReport] = field(default_factory=list)
    renamed: list[RenamedUser] = field(default_factory=list)
    guests: list[str] = field(default_factory=list)
    guests_who_are_members: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    details_lost: Counter[str] = field(default_factory=Counter)
    files_left: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    @property
    def messages(self) -> int:
        return sum(chat["messages"] for chat in self.chats)

    def skip(self, skipped: Skipped) -> None:
        if skipped.count:
            tally = self.skipped if skipped.is_record else self.details_lost
            tally[one_line(skipped.reason)] += skipped.count

    def note(self, text: str) -> None:
        if text:
            self.notes.append(one_line(text))

    def as_json(self) -> dict[str, object]:
        return {
            "dry_run": self.dry_run,
            "messages": self.messages,
            "already_imported": self.already_imported,
            "users": self.users,
            "new_users": self.new_users,
            "renamed": self.renamed,
            "guests": self.guests,
            "guests_who_are_members": self.guests_who_are_members,
            "skipped": self.skipped.total(),
            "skipped_reasons": self.skipped,
            "details_lost": self.details_lost,
            "files": self.files,
            "files_left": self.files_left.total(),
            "files_left_reasons": self.files_left,
            "chats": self.chats,
            "notes": list(self._advice()),
        }

    def as_lines(self) -> Iterator[str]:
        yield "Dry run: nothing was stored. An import would add:" if self.dry_run else "Imported:"
        yield f"  messages: {self.messages:,} ({self.already_imported:,} were here already)"
        yield f"  people: {self.users:,} ({self.new_users:,} new accounts)"
        yield f"  files: {self.files:,}"
        tallies = {
            "Skipped": self.skipped,
            "Details not carried over": self.details_lost,
            "Files that stay behind": self.files_left,
        }
        for heading, tally in tallies.items():
            if tally:
                yield f"{heading}: {tally.total():,}"
                yield from (f"  {count:,}: {reason}" for reason, count in tally.most_common())
        for renamed in self.renamed:
            yield "The name {wanted} is taken, so {id} is {username} here.".format_map(renamed)
        yield from self._advice()

    def _advice(self) -> Iterator[str]:
        yield from self.notes
        if self.guests:
            yield f"Guests, who see only the chats that they are in: {', '.join(self.guests)}."
        if self.guests_who_are_members:
            yield (
                "These are guests in the export but full members here, who can join every public "
                f"channel: {', '.join(self.guests_who_are_members)}. Make them guests under "
                "Settings > People, or all but administrators by running this with --make-guests."
            )
        if self.renamed and self.dry_run:
            yield "If those are people who have an account here, tie them to it: --map ID=USERNAME."
        if any(chat["put_on_hold"] for chat in self.chats):
            yield (
                "Imported chats start on hold, so that pruning does not undo the import. An "
                "administrator, a channel's owner or both people of a direct chat can lift it."
            )
        if self.new_users and not self.dry_run:
            yield "The new accounts have no password. The command claim_links sends their links."
            if rules.is_configured():
                yield (
                    "People who use single sign-on need no link: their address leads to their "
                    "account. Settings > Logging in lists those for whom it does not."
                )
