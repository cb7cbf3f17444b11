"""A backup under a passphrase: scrypt makes the key, and Cobblestone-256 encrypts the stream."""

import io
import os
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from cryptography.cobblestone import Cobblestone256Decryptor, Cobblestone256Encryptor
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt
from django.conf import settings

from chat.errors import Invalid
from chat.storage.capacity import require_disk
from ops.stores import schema

MARK = b"Tidechat encrypted backup "
FIRST_LINE = MARK + b"1\n"
SALT_BYTES = 16
# Cobblestone's own start, which commits to the key: a wrong one shows there, and damage later.
HEADER_BYTES = 56
PIECE_BYTES = 1024 * 1024
SUFFIX = ".enc"
SHORTEST_PASSPHRASE = 12


class _Encrypting(io.RawIOBase):
    def __init__(self, file: IO[bytes], encryptor: Cobblestone256Encryptor) -> None:
        self._file, self._encryptor = file, encryptor

    def writable(self) -> bool:
        return True

    def write(self, plain: Any) -> int:
        self._file.write(self._encryptor.update(plain))
        return len(plain)


@contextmanager
def encrypting(file: IO[bytes], passphrase: str) -> Iterator[Any]:
    """What is written to it never reaches the disk unencrypted."""
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise Invalid(f"A backup's passphrase needs at least {SHORTEST_PASSPHRASE} characters.")
    salt = os.urandom(SALT_BYTES)
    encryptor = Cobblestone256Encryptor(_key(passphrase, salt), FIRST_LINE)
    file.write(FIRST_LINE + salt)
    yield _Encrypting(file, encryptor)
    file.write(encryptor.finalize())


@contextmanager
def opened(path: Path, passphrase: Callable[[], str]) -> Iterator[IO[bytes]]:
    """The zip in any backup. A zip is read from its end, so an encrypted one is first decrypted
    whole, into a file that has no name and goes with this process.
    """
    with path.open("rb") as file:
        if file.read(len(MARK)) != MARK:
            yield file
            return
        require_disk(path.stat().st_size, settings.DATA_DIR)
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as plain:
            decryptor = _unlock(path, file, passphrase)
            try:
                while piece := file.read(PIECE_BYTES):
                    plain.write(decryptor.update(piece))
                plain.write(decryptor.finalize())
            except InvalidTag:
                raise _damaged(path) from None
            yield plain


def _unlock(path: Path, file: IO[bytes], passphrase: Callable[[], str]) -> Cobblestone256Decryptor:
    version, salt, header = file.readline(8), file.read(SALT_BYTES), file.read(HEADER_BYTES)
    if len(header) < HEADER_BYTES:
        raise _damaged(path)
    if MARK + version != FIRST_LINE:
        raise schema.newer_release("This backup", "its kind of encryption")
    decryptor = Cobblestone256Decryptor(_key(passphrase(), salt), FIRST_LINE)
    try:
        decryptor.update(header)
    except InvalidTag:
        raise Invalid(f"That is not the passphrase of {path}. Nothing was changed.") from None
    return decryptor


def _key(passphrase: str, salt: bytes) -> bytes:
    """Keyboards differ in whether "й" is one character or two."""
    typed = unicodedata.normalize("NFC", passphrase).encode(errors="surrogateescape")
    return Scrypt(salt, length=32, n=2**17, r=8, p=1).derive(typed)


def _damaged(path: Path) -> Invalid:
    return Invalid(f"{path} is cut short or damaged. Nothing was changed.")
