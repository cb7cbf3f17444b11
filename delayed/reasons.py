"""Why an entry did not go, or will not, in words."""

from django.utils.translation import gettext_lazy as _

from delayed.store.entry import Failure

REASONS = {
    Failure.NO_ACCESS: _("You were no longer in this chat, or your account was deactivated."),
    Failure.READ_ONLY: _("The chat was archived, or one of you had blocked the other."),
    Failure.CHAT_DELETED: _("The chat was deleted. What you wrote is kept here."),
    Failure.HELD: _("The server was restored from a backup. Check whether this still has to go."),
    Failure.CHAT_DAMAGED: _("This chat's stored history is damaged."),
    Failure.DAMAGED: _("The stored message could not be read."),
    Failure.ANSWERED: _("Somebody answered first, so this was not sent."),
    Failure.ANSWER_UNKNOWN: _(
        "This was not sent, because it could not be checked for an answer: "
        "the messages since have been removed, or are too many."
    ),
}
WARNINGS = {
    Failure.NO_ACCESS: _("This will not be sent, because you are no longer in the chat."),
    Failure.READ_ONLY: _(
        "This will not be sent while the chat is archived, or one of you blocks the other."
    ),
    Failure.ANSWERED: _("Somebody has answered, so this will not be sent."),
    Failure.ANSWER_UNKNOWN: _(
        "This will not be sent, because it cannot be checked for an answer: "
        "the messages since have been removed, or are too many."
    ),
}
