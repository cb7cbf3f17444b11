"""Routes for the audit trail."""

from django.http.response import HttpResponseBase
from ninja import Query, Router
from pydantic import AwareDatetime, Field
from typing_extensions import TypedDict

from chat.accounts import audit_export, audit_trail
from chat.accounts.audit_export import AuditEntry
from chat.identity.audit import Kind
from chat.schemas import ApiRequest, Id, Input, file_reply

router = Router(tags=["Administration"])


class AuditFilter(Input):
    kind: Kind | None = None
    person: str = Field(default="", max_length=audit_trail.MAX_TYPED)
    q: str = Field(default="", max_length=audit_trail.MAX_TYPED)
    since: AwareDatetime | None = None
    until: AwareDatetime | None = None

    def wanted(self) -> audit_trail.Filter:
        return audit_trail.Filter(self.kind or "", self.person, self.q, self.since, self.until)


class AuditTrail(TypedDict):
    entries: list[AuditEntry]


@router.get("/site/audit", response=AuditTrail)
def read_audit_trail(
    request: ApiRequest, filters: Query[AuditFilter], before: Id | None = None
) -> AuditTrail:
    """The newest entries, or those before the one with this id."""
    found = audit_trail.matching(request.auth, filters.wanted())
    page = (found if before is None else found.filter(pk__lt=before))[: audit_trail.PAGE]
    return AuditTrail(entries=[audit_export.present(entry) for entry in page])


@router.get("/site/audit/export", openapi_extra=file_reply(*audit_export.CONTENT_TYPES.values()))
def export_audit_trail(
    request: ApiRequest, filters: Query[AuditFilter], format: audit_export.Format = "json"
) -> HttpResponseBase:
    """All the entries that match, as one file."""
    return audit_export.download(request.auth, filters.wanted(), format)
