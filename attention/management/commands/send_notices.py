from typing import Any

from attention.email import sending
from chat import commands
from chat.accounts import mail


class Command(commands.Command):
    help = "Emails people about the mentions and direct messages that they have missed."

    def handle(self, *args: Any, **options: Any) -> None:
        outcomes = sending.send_due()
        sent, refused, deferred = outcomes["sent"], outcomes["refused"], outcomes["deferred"]
        summary = f"Emails sent: {sent}. Refused: {refused}. To be tried again: {deferred}."
        self.report(
            {"sent": sent, "refused": refused} | ({"deferred": deferred} if deferred else {}),
            summary if mail.is_configured() else "EMAIL_URL is not set, so no email is sent.",
        )
