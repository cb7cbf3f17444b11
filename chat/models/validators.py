import re
import unicodedata
from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# It cannot end in punctuation, so "ask @anna." mentions anna.
USERNAME = r"\w(?:[\w.-]*\w)?"
EVERYONE, PRESENT = "channel", "here"
# Files that lie among the system's zones, and that no browser knows.
NOT_ZONES = {"Factory", "localtime", "posixrules"}


@cache
def time_zones() -> set[str]:
    return available_timezones() - NOT_ZONES


def as_username(name: str) -> str:
    """The nearest to a name from elsewhere, with room left for a number."""
    words = re.sub(r"[^\w.-]+", ".", unicodedata.normalize("NFKC", name))
    # An underscore at either end would turn a mention into italics.
    return words.lstrip("._-")[:56].rstrip("._-") or "user"


def validate_username(username: str) -> None:
    if not re.fullmatch(USERNAME, username):
        raise ValidationError(
            _("A username is made of letters, digits and _, with . or - allowed in the middle.")
        )
    if username.casefold() == EVERYONE:
        raise ValidationError(_("This name is reserved for mentioning everyone."))


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(
            _("“%(name)s” is not a time zone. Use a name such as Europe/Berlin."),
            params={"name": name},
        )
