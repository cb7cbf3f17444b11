from typing import Any

from chat import commands
from chat.accounts import mail, missed_emails


class Command(commands.Command):
    help = "Emails people about the mentions and direct messages that they have missed."

    def handle(self, *args: Any, **options: Any) -> None:
        outcomes = missed_emails.send_due()
        sent, refused = outcomes["sent"], outcomes["refused"]
        summary = f"Emails sent: {sent}. Addresses refused: {refused}."
        self.report(
            {"sent": sent, "refused": refused},
            summary if mail.is_configured() else "EMAIL_URL is not set, so no email is sent.",
        )
