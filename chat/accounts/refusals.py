"""A refused login tells the person what to do next, and tells the log and the trail why."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from chat.errors import Forbidden
from chat.identity import audit
from chat.identity.addresses import client_address
from chat.models import User

logger = logging.getLogger(__name__)


class LoginRefused(Forbidden):
    code = "login_refused"

    def __init__(self, advice: str, why: str, user: User | None = None, **details: object) -> None:
        """`why` is a sentence in `gettext_noop`, and `details` fill its gaps."""
        super().__init__(advice)
        self.why, self.user = why, user
        # They may come from outside, and must not forge a line of the log.
        self.details = {name: " ".join(str(one).split())[:300] for name, one in details.items()}

    @property
    def reason(self) -> str:
        return self.why % self.details


class TurnedDown(LoginRefused):
    """The provider's word on this person, and no fault of its own or of the site's."""


class Unreachable(LoginRefused):
    status = 503


@contextmanager
def reported() -> Iterator[None]:
    """Use it outside any transaction, which would take the trail's entry back."""
    try:
        yield
    except LoginRefused as refusal:
        report(refusal.why, refusal.user, **refusal.details)
        raise


def report(why: str, user: User | None = None, **details: str) -> None:
    address = client_address(audit.current_request.get()) or "nowhere"
    whose = f" of {user.username}" if user else ""
    logger.warning("A login%s from %s was refused. %s", whose, address, why % details)
    audit.record_failure(why, user, **details)
