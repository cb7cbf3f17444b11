"""Refusals that name their cause. Pages, the API and commands all know how to show them."""

from typing import ClassVar


class TidechatError(Exception):
    status: ClassVar[int] = 400
    code = "error"

    def __init__(self, message: str, *, code: str = "") -> None:
        super().__init__(message)
        self.code = code or self.code


class Invalid(TidechatError):
    code = "invalid"


class Unauthenticated(TidechatError):
    status = 401
    code = "unauthenticated"


class Forbidden(TidechatError):
    status = 403
    code = "forbidden"


class NotFound(TidechatError):
    status = 404
    code = "not_found"


class Conflict(TidechatError):
    status = 409
    code = "conflict"


class TooLarge(TidechatError):
    status = 413
    code = "too_large"


class RateLimited(TidechatError):
    status = 429
    code = "rate_limited"

    def __init__(self, message: str, *, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class StorageFull(TidechatError):
    status = 503
    code = "storage_full"
