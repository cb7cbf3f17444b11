"""Whether MySQL and Redis are set up to keep what they are given."""

from django.conf import settings
from django.db import connection
from redis import ResponseError

from chat.disk import free_bytes
from chat.errors import Conflict
from chat.storage import capacity
from chat.storage.client import primaries
from ops.doctor.finding import Finding
from ops.servers.redis import Redis
from ops.stores.channels import require_allowed

OLDEST_REDIS = 7
MEMORY_WARNING = 0.75
DISK_WARNING = 10**9


def mysql() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute("SELECT VERSION()")
        return Finding("ok", f"MySQL {cursor.fetchone()[0]}, through {settings.MYSQL_DRIVER}.")


def redis() -> Finding:
    version = str(_info("server", "redis_version")[0])
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        return Finding("error", f"Redis {version} is too old.", f"Use {OLDEST_REDIS} or newer.")
    return Finding("ok", f"Redis {version}.")


def charset() -> Finding:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 'the database' WHERE @@character_set_database != 'utf8mb4' UNION "
            "SELECT table_name FROM information_schema.columns "
            "WHERE table_schema = DATABASE() AND character_set_name NOT IN ('utf8mb4', 'ascii')"
        )
        narrow = sorted(name for (name,) in cursor.fetchall())
    if narrow:
        return Finding(
            "error",
            f"Emoji cannot be stored in: {', '.join(narrow)}.",
            "Run ALTER DATABASE ... CHARACTER SET utf8mb4, and for each table "
            "ALTER TABLE ... CONVERT TO CHARACTER SET utf8mb4.",
        )
    return Finding("ok", "utf8mb4.")


def eviction() -> Finding:
    if evicting := set(_info("memory", "maxmemory_policy")) - {"noeviction"}:
        return Finding(
            "error",
            f"Redis may throw data away when it is full: its policy is {evicting.pop()}.",
            "Set `maxmemory-policy noeviction` in redis.conf.",
        )
    return Finding("ok", "Redis evicts nothing.")


def persistence() -> Finding:
    fix = "Set `appendonly yes` and `appendfsync always` in redis.conf."
    if not all(_info("persistence", "aof_enabled")):
        return Finding("error", "A crash of Redis loses all since its last snapshot.", fix)
    if set(_info("persistence", "aof_last_write_status")) != {"ok"}:
        return Finding("error", "Redis cannot write its log.", "Make room on its disk.")
    try:
        modes, repairs = _setting("appendfsync"), _setting("aof-load-truncated")
    except ResponseError:
        return Finding("warning", "Redis does not tell how often it syncs its log.", fix)
    if modes != {"always"}:
        return Finding("warning", "A crash of Redis can lose the last acknowledged writes.", fix)
    if repairs != {"no"}:
        return Finding(
            "warning",
            "After a power cut Redis would repair its own log, which can corrupt history later.",
            "Set `aof-load-truncated no` in redis.conf; docs/deployment.md says how to repair it.",
        )
    return Finding("ok", "Redis syncs every write to disk.")


def channels() -> Finding:
    try:
        require_allowed()
    except Conflict as problem:
        return Finding("error", str(problem))
    return Finding("ok", "Redis lets live events through.")


def power_cuts() -> Finding:
    cuts = sorted(Redis(settings.DATA_DIR).cut_tails.glob("*"))
    if not cuts:
        return Finding("ok", "No unfinished write has been cut from the private Redis's log.")
    return Finding(
        "warning",
        f"An unfinished write was cut from the end of Redis's log, and is kept in {cuts[-1]}. "
        "Nobody was told that it was stored, unless the disk lost what it had synced.",
        f"Delete {cuts[-1].parent} to clear this warning.",
    )


def memory() -> Finding:
    if not all(_info("memory", "maxmemory")):
        return Finding(
            "warning",
            "Redis has no memory limit, so nothing stops it before the system kills it.",
            "Set `maxmemory` in redis.conf to about half of the machine's memory.",
        )
    share = capacity.memory_in_use()
    text, fix = f"Redis uses {share:.0%} of its memory.", "Prune history, or raise `maxmemory`."
    if share >= capacity.FULL_AT:
        return Finding("error", f"{text} New messages are refused.", fix)
    return Finding("warning", text, fix) if share >= MEMORY_WARNING else Finding("ok", text)


def disk() -> Finding:
    free = free_bytes(settings.DATA_DIR)
    text = f"{free / 10**9:.1f} GB is free under {settings.DATA_DIR}."
    if free >= DISK_WARNING:
        return Finding("ok", text)
    fix = "Make room on that disk."
    if free < capacity.MIN_FREE_BYTES:
        return Finding("error", f"The disk is full, so new messages are refused. {text}", fix)
    return Finding("warning", text, fix)


def _setting(name: str) -> set[object]:
    return {server.config_get(name).get(name) for server in primaries()}


def _info(section: str, field: str) -> list[object]:
    return [server.info(section).get(field) for server in primaries()]
