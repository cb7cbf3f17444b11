from collections.abc import Callable
from contextlib import suppress

from redis import ResponseError

from chat.accounts.sso import rules
from chat.error_reports import OUTAGES, describe
from chat.errors import Conflict
from chat.history.consistency import UNREADABLE, accept_list
from ops.doctor import data, jobs, servers, sso
from ops.doctor.finding import Finding
from ops.stores import drift, guard, pairing

Check = Callable[[], Finding]

# Each check, and those that must have passed for it to make sense.
CHECKS: list[tuple[Check, list[str]]] = [
    (servers.mysql, []),
    (servers.redis, []),
    (servers.charset, ["mysql"]),
    (servers.eviction, ["redis"]),
    (servers.persistence, ["redis"]),
    (servers.power_cuts, []),
    (servers.channels, ["redis"]),
    (servers.memory, ["redis"]),
    (servers.disk, []),
    (data.stores, ["mysql", "redis"]),
    (data.secrets, ["stores"]),
    (jobs.delivery, ["redis"]),
    (jobs.notifications, ["stores"]),
    (jobs.pruning, ["stores"]),
    (jobs.search, ["stores"]),
    (jobs.backup, ["stores"]),
]
SINGLE_SIGN_ON: list[tuple[Check, list[str]]] = [
    (sso.sso_provider, []),
    (sso.sso_accounts, ["stores"]),
]
# These read every chat and account, and the first two write.
THOROUGH: list[tuple[Check, list[str]]] = [
    (data.access, ["stores"]),
    (data.leftovers, ["stores"]),
    (data.histories, ["stores"]),
]


def examine(*, thorough: bool = True) -> dict[str, Finding]:
    findings: dict[str, Finding] = {}
    optional = SINGLE_SIGN_ON if rules.is_configured() else []
    for check, needs in CHECKS + optional + (THOROUGH if thorough else []):
        if all(name in findings and findings[name].level != "error" for name in needs):
            try:
                findings[check.__name__] = check()
            except OUTAGES as error:
                fix = "Start it, or check DATABASE_URL and REDIS_URL."
                findings[check.__name__] = Finding("error", describe(error).message, fix)
    return findings


def accept_loss() -> None:
    """Makes a pair again of stores of which one has lost data for good."""
    guard.require_readable()
    try:
        pairing.require_paired()
    except Conflict as problem:
        if problem.code != "redis_emptied":
            raise
        pairing.pair()
    for chat_id in drift.chats_without_row():
        drift.finish_deleting(chat_id)
    for chat_id in data.history_faults():
        with suppress(ResponseError, *UNREADABLE):  # the check that follows names it again
            accept_list(chat_id)
