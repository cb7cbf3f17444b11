"""One import, from the common form to the report."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from chat.errors import Conflict, Invalid
from chat.history import read_marks
from chat.models import ChatMember, User
from chat.storage.mysql_lock import mysql_lock
from integrations.markup.names import one_line
from retention.holds import hold_imported
from transfer.importing import chats, mapping, merging
from transfer.importing.files import Files
from transfer.importing.imported_ids import ImportedIds
from transfer.importing.loader import Loader
from transfer.importing.people import People
from transfer.importing.report import ChatReport, Report
from transfer.slack.download import Downloader
from transfer.sources.common_form import UNREADABLE, Conversation, Export, Skipped

Role = ChatMember.Role
_LOCK_WAIT_SECONDS = 2


@dataclass(frozen=True)
class Options:
    dry_run: bool = False
    mapped: Sequence[str] = ()
    """The arguments of `--map`."""
    merged: Sequence[str] = ()
    """The arguments of `--into`."""
    owner: User | None = None
    """Takes the channels whose owner the export does not name."""
    downloader: Downloader | None = None
    make_guests: bool = False
    """Whether the export's guests become guests here if they are members already."""


def run_import(export: Export, options: Options) -> Report:
    with _only_import():
        importer = _Importer(export, options)
        importer.people.add_all(export.people)
        for conversation in export.conversations:
            importer.take(conversation)
    report = importer.report
    unreadable = [reason for reason in report.skipped if reason.startswith(UNREADABLE)]
    if unreadable and not (report.messages or report.already_imported):
        raise Invalid(f"No message could be imported: {unreadable[0]}.")
    for skipped in export.skipped:
        report.skip(skipped)
    for note in export.notes:
        report.note(note)
    return report


class _Importer:
    def __init__(self, export: Export, options: Options) -> None:
        self.source, self.owner = export.source, options.owner
        self.report = Report(options.dry_run)
        for conversation in export.conversations:
            conversation.title = one_line(conversation.title)
        self.targets = merging.targets(options.merged, export)
        members = [person for each in export.conversations for person in each.members]
        mapped = mapping.match(options.mapped, {*export.people, *members})
        self.people = People(export.source, mapped, self.report, make_guests=options.make_guests)
        self.files = Files(export.archive, options.downloader, self.report)

    def take(self, conversation: Conversation) -> None:
        messages = conversation.messages(self.people.username)
        if conversation.other_side and chats.find(self.source, conversation.other_side):
            reason = f"the chat with {conversation.title} came from the other person's export"
            self.report.skip(Skipped(reason, sum(1 for _ in messages)))
            return
        roles, usernames = self._members(conversation)
        origin = chats.find(self.source, conversation.key)
        target = self.targets.get(conversation.key)
        if not origin and not target:
            self.report.note(merging.warning(conversation, dry_run=self.report.dry_run))
        if not self.report.dry_run:
            origin = chats.obtain(self.source, conversation, roles, target)
            members = origin.chat.members.order_by("pk")
            usernames = list(members.values_list("user__username", flat=True))
        chat_id, origin_id = (origin.chat_id, origin.pk) if origin else (0, 0)
        imported_ids = ImportedIds(chat_id, origin_id)
        # Only the first time: whoever lifts the hold has decided for later imports too.
        is_first = not imported_ids.seqs
        if is_first and not self.report.dry_run:
            hold_imported(chat_id)
        loader = Loader(chat_id, imported_ids, self.people, self.files, self.report)
        loader.load(messages)
        if not self.report.dry_run:
            read_marks.skip(chat_id, imported_ids.runs)  # Imported history is not news.
        if conversation.private and not usernames:
            self.report.note(
                f"Nobody is in the private chat {conversation.title}. Run this again with --owner."
            )
        self.report.chats.append(
            ChatReport(
                id=target.pk if target else chat_id or None,
                kind=conversation.kind,
                title=conversation.title,
                members=usernames,
                messages=loader.stored,
                put_on_hold=is_first,
            )
        )

    def _members(self, conversation: Conversation) -> tuple[dict[int, str], list[str]]:
        roles, usernames = {}, {}
        for person in conversation.members:
            user_id, usernames[user_id] = self.people.account(person)
            may_manage = person.is_active and not person.is_guest
            role = conversation.roles.get(person.key) if may_manage else None
            roles[user_id] = role or Role.MEMBER
        if self.owner and conversation.kind == "channel" and Role.OWNER not in roles.values():
            roles[self.owner.pk], usernames[self.owner.pk] = Role.OWNER, self.owner.username
        return roles, list(usernames.values())


def _only_import() -> AbstractContextManager[None]:
    busy = Conflict("Another import is running. Wait for it to end.")
    return mysql_lock("import", wait=_LOCK_WAIT_SECONDS, otherwise=busy)
