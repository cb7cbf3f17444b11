from typing import Any

from django.core.management.base import CommandError

from chat import commands
from chat.accounts.sso import recheck, rules

COUNTS = ("confirmed", "refused", "unanswered", "logged_out")


class Command(commands.Command):
    help = "Logs out the people whom the single sign-on provider no longer confirms."

    def handle(self, *args: Any, **options: Any) -> None:
        if not rules.is_configured():
            self.report(dict.fromkeys(COUNTS, 0), "Single sign-on is not set up.")
            return
        outcomes = recheck.run()
        counts = {name: outcomes[name] for name in COUNTS}
        words = (f"{name.replace('_', ' ').capitalize()}: {n}." for name, n in counts.items())
        self.report(counts, " ".join(words))
        if counts["unanswered"]:
            raise CommandError("The provider did not answer for everybody. Run `doctor`.")
