"""Refusals that name their cause. Pages, the API and commands all know how to show them."""

from typing import ClassVar

from django.utils.functional import Promise


class TidechatError(Exception):
    status: ClassVar[int] = 400
    code = "error"

    def __init__(self, message: str | Promise, *, code: str = "") -> None:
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


class TimedOut(TidechatError):
    status = 408
    code = "timed_out"


class Conflict(TidechatError):
    status = 409
    code = "conflict"


class TooLarge(TidechatError):
    status = 413
    code = "too_large"


class RateLimited(TidechatError):
    status = 429
    code = "rate_limited"

    def __init__(self, message: str | Promise, *, retry_after: int, code: str = "") -> None:
        super().__init__(message, code=code)
        self.retry_after = retry_after


class Busy(TidechatError):
    status = 503
    code = "busy"


class StorageFull(TidechatError):
    status = 503
    code = "storage_full"
