"""Whether what MySQL and Redis hold agrees."""

from itertools import islice

from chat.errors import Conflict
from chat.history.consistency import first_fault
from chat.models import Chat
from ops.doctor.finding import Finding
from ops.stores import drift, encrypted, guard, pairing, schema

NAMED_CHATS = 10


def stores() -> Finding:
    try:
        guard.require_readable()
        if schema.is_new() or schema.pending():
            return Finding("error", "The database's tables are not up to date.", "Run `migrate`.")
        pairing.require_paired()
    except Conflict as problem:
        return Finding("error", str(problem))
    return Finding("ok", "MySQL and Redis belong together, and suit this release.")


def secrets() -> Finding:
    found = encrypted.survey()
    if found.unreadable:
        return Finding("error", found.name_unreadable(), encrypted.ADVICE)
    if found.outdated:
        text = f"{found.outdated} stored secrets still need the previous secret key."
        return Finding("warning", text, "Run `reencrypt_secrets`.")
    return Finding("ok", "SECRET_KEY opens every stored secret.")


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


def histories() -> Finding:
    faults = history_faults()
    if not faults:
        return Finding("ok", "Each history agrees with its bookkeeping and indexes.")
    named = "; ".join(f"chat {id_}: {fault}" for id_, fault in islice(faults.items(), NAMED_CHATS))
    return Finding(
        "error",
        f"The history of {len(faults)} chats disagrees with itself, as when Redis has repaired its "
        f"own log after a power cut. Messages may be lost, or deleted ones back. In {named}.",
        "Restore a backup, or read those chats and keep them as they are: `doctor --accept-loss`.",
    )


def history_faults() -> dict[int, str]:
    chat_ids = Chat.objects.order_by("pk").values_list("pk", flat=True)
    return {id_: fault for id_ in chat_ids if (fault := first_fault(id_))}
