from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from chat import commands
from ops.stores import encrypted


class Command(commands.Command):
    help = "Encrypts the stored secrets with SECRET_KEY, after that has been changed."

    def handle(self, *args: Any, **options: Any) -> None:
        found = encrypted.reencrypt(settings.SECRET_KEY)
        result = {"reencrypted": found.outdated, "unreadable": found.unreadable.total()}
        self.report(
            result, f"Encrypted {found.outdated} secrets anew; {found.current} needed nothing."
        )
        if found.unreadable:
            raise CommandError(f"{found.name_unreadable()} {encrypted.ADVICE}")
