"""Whether what MySQL and Redis hold agrees."""

from chat.errors import Conflict
from ops.doctor.finding import Finding
from ops.stores import drift, guard, pairing, schema


def stores() -> Finding:
    try:
        guard.require_readable()
        if schema.is_new() or schema.pending():
            return Finding("error", "The database's tables are not up to date.", "Run `migrate`.")
        pairing.require_paired()
    except Conflict as problem:
        return Finding("error", str(problem))
    return Finding("ok", "MySQL and Redis belong together, and suit this release.")


def access() -> Finding:
    chats, accounts = drift.mend_access(), drift.mend_accounts()
    if chats or accounts:
        text = f"Redis differed from MySQL about {chats} chats and {accounts} accounts."
        return Finding("repaired", text)
    return Finding("ok", "Redis grants what MySQL does.")


def leftovers() -> Finding:
    chat_ids = drift.chats_without_row()
    deleted = [chat_id for chat_id in chat_ids if drift.was_deleted(chat_id)]
    for chat_id in deleted:
        drift.finish_deleting(chat_id)
    if lost := sorted(set(chat_ids) - set(deleted)):
        return Finding(
            "error",
            f"Redis has {len(lost)} chats that MySQL never deleted and does not know, such as "
            f"{lost[0]}: MySQL may be an older copy. A new chat could be given their history.",
            "Bring back the newer database, or erase them with `doctor --accept-loss`.",
        )
    if deleted:
        return Finding("repaired", f"Finished erasing {len(deleted)} deleted chats.")
    return Finding("ok", "Nothing is left of deleted chats.")
