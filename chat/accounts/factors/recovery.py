"""Codes for when the phone is lost. Each has 80 random bits, so a plain digest keeps it safe."""

from hashlib import sha256

from django.db import transaction
from django.utils.crypto import get_random_string

from chat.models import RecoveryCode, User

COUNT = 10
# Without the letters that are misread for digits.
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
MISREAD = str.maketrans("ilo", "110")


@transaction.atomic
def replace(user: User) -> list[str]:
    """The codes are returned once, and stored nowhere."""
    codes = ["-".join(get_random_string(4, ALPHABET) for _ in range(4)) for _ in range(COUNT)]
    user.recovery_codes.all().delete()
    RecoveryCode.objects.bulk_create(RecoveryCode(user=user, digest=_digest(one)) for one in codes)
    return codes


def use(user: User, typed: str) -> bool:
    deleted, _kinds = user.recovery_codes.filter(digest=_digest(typed)).delete()
    return bool(deleted)


def _digest(code: str) -> str:
    bare = "".join(filter(str.isalnum, code.lower())).translate(MISREAD)
    return sha256(bare.encode()).hexdigest()
