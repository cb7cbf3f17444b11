"""The audit trail as a file, written piece by piece."""

from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec
from django.http import StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_noop
from typing_extensions import TypedDict

from chat.accounts import audit_trail
from chat.files.spreadsheets import CSV_MARK, csv_rows
from chat.identity import audit
from chat.identity.actor import Actor
from chat.models import AuditEntry as StoredEntry
from chat.storage.clock import iso, to_ms
from chat.storage.limits import throttle

Format = Literal["csv", "json"]
CONTENT_TYPES = {"csv": "text/csv", "json": "application/json"}


class AuditEntry(TypedDict):
    id: int
    at: str
    kind: str
    by: str
    address: str
    what: str
    target: str
    times: int


def present(entry: StoredEntry) -> AuditEntry:
    return AuditEntry(
        id=entry.pk,
        at=iso(to_ms(entry.at)),
        kind=entry.kind,
        by=entry.by,
        address=entry.address,
        what=str(entry),
        target=entry.target or "site",
        times=entry.times,
    )


def download(actor: Actor, wanted: audit_trail.Filter, format: Format) -> StreamingHttpResponse:
    found, language = audit_trail.matching(actor, wanted), translation.get_language()
    throttle("export-audit", actor.id, limit=60, seconds=600)
    what = gettext_noop("Exported the audit trail as %(format)s")
    audit.record(actor, audit.Kind.EXPORT, what, format=format)

    def pages() -> Iterator[list[AuditEntry]]:
        for batch in audit_trail.in_batches(found):
            with translation.override(language):  # The request's has ended by now.
                page = [present(entry) for entry in batch]
            yield page

    return StreamingHttpResponse(
        (_as_csv if format == "csv" else _as_json)(pages()),
        content_type=f"{CONTENT_TYPES[format]}; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, f"tidechat-audit.{format}"),
            "Cache-Control": "no-store",
        },
    )


def _as_csv(pages: Iterable[list[AuditEntry]]) -> Iterator[bytes]:
    yield CSV_MARK + csv_rows([AuditEntry.__annotations__])
    for page in pages:
        yield csv_rows(map(str, entry.values()) for entry in page)


def _as_json(pages: Iterable[list[AuditEntry]]) -> Iterator[bytes]:
    yield b'{"entries":['
    for number, page in enumerate(pages):
        yield (b",\n" if number else b"\n") + b",\n".join(map(msgspec.json.encode, page))
    yield b"\n]}\n"
