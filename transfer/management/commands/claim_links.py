import os
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from chat import commands
from chat.accounts import mail
from chat.errors import Invalid
from chat.files.spreadsheets import CSV_MARK, csv_rows
from chat.identity import people
from chat.identity.visibility import SERVER
from chat.models import User
from transfer.importing import claims


class Command(commands.Command):
    help = "Gives imported people who have no password yet a one-time link to set one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("usernames", nargs="*", metavar="USERNAME", help="default: everyone")
        parser.add_argument("--email", action="store_true", help="mail each person their link")
        parser.add_argument(
            "--language",
            choices=dict(settings.LANGUAGES),
            default="",
            help="of the emails (default: the first administrator's)",
        )
        parser.add_argument(
            "--csv", type=Path, metavar="FILE", help="write the links to a new file"
        )

    def handle(self, **options: Any) -> None:
        if not options["email"] and not options["csv"]:
            raise Invalid("Say where the links go: --email, --csv FILE or both.")
        if options["email"]:
            mail.require_configured()
        users = _chosen(options["usernames"])
        lines = [f"Accounts that wait to be claimed: {len(users):,}"]
        if options["csv"]:
            _write_csv(options["csv"], users)
            lines.append(f"Wrote {options['csv']}. Whoever has a link can take that account.")
        not_mailed = self._mail(users, options["language"]) if options["email"] else {}
        mailed = len(users) - len(not_mailed) if options["email"] else 0
        if options["email"]:
            lines.append(f"Mailed: {mailed:,}")
            lines += [f"Not mailed to {name}: {reason}" for name, reason in not_mailed.items()]
        if not settings.TIDECHAT_PUBLIC_URL:
            lines.append("TIDECHAT_PUBLIC_URL is not set, so the links work on this machine only.")
        self.report({"unclaimed": len(users), "mailed": mailed, "not_mailed": not_mailed}, *lines)
        if options["email"] and not mailed and any(user.email for user in users):
            raise mail.MailFailed("No email could be sent. Check EMAIL_URL.")

    def _mail(self, users: list[User], language: str) -> dict[str, str]:
        """One refused address does not stop the rest. Returns the reason for each one missed."""
        not_mailed = {user.username: "no email address" for user in users if not user.email}
        with self.progress() as bar:
            for user in bar.track([user for user in users if user.email], description="Mailing"):
                try:
                    claims.mail_link(user, language)
                except mail.MailFailed as error:
                    not_mailed[user.username] = str(error)
        return not_mailed


def _chosen(usernames: list[str]) -> list[User]:
    waiting = list(claims.unclaimed())
    named = [people.find(SERVER, username) for username in usernames]
    if other := next((user for user in named if user not in waiting), None):
        raise Invalid(f"{other.username} is not an imported account that waits to be claimed.")
    return named or waiting


def _write_csv(path: Path, users: list[User]) -> None:
    rows = [(user.username, user.name, user.email, claims.link_for(user)) for user in users]
    try:
        with open(path, "xb", opener=partial(os.open, mode=0o600)) as file:
            file.write(CSV_MARK + csv_rows([("username", "name", "email", "link"), *rows]))
    except OSError as error:
        raise Invalid(f"{path} cannot be created: {error.strerror}.") from error
