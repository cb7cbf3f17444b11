"""Release 1.0 kept VK's secrets as plain text, and the audit trail in Django admin's log."""

import json
import shutil
from hashlib import sha256

import httpx
import msgspec

from tests.ops.backup.test_releases import RELEASES
from tests.ops.backup.test_restore import rewrite

THEN = "2024-03-01 09:00:00"
TOKEN = "tc_7001_" + "5a" * 24
READ_BACK = """
import json
from django.db import connection
from chat.models import AuditEntry, User
from vk_pipeline.models import Community

with connection.cursor() as cursor:
    cursor.execute("SELECT token, secret FROM vk_pipeline_community")
    stored = str(cursor.fetchall())
print(json.dumps({
    "stored": stored,
    "secrets": list(Community.objects.values_list("token", "secret")),
    "trail": [
        [one.pk, one.at.year, one.kind, one.by, str(one), one.target]
        for one in AuditEntry.objects.order_by("pk")
    ],
    "addresses": {
        one.username: [one.email_verified, one.gets_notices]
        for one in User.objects.exclude(email="")
    },
}))
"""


def add_what_the_release_stored(members):
    manifest = json.loads(members["manifest.json"])

    def rows_of(table):
        [name] = [one for one in members if one.startswith(f"mysql/{table}/")]
        columns = manifest["tables"][table]["columns"]
        return [
            dict(zip(columns, row, strict=True)) for row in msgspec.msgpack.decode(members[name])
        ]

    def add(table, *rows):
        name, columns = f"mysql/{table}/added.msgpack", manifest["tables"][table]["columns"]
        members[name] = msgspec.msgpack.encode([[row[one] for one in columns] for row in rows])
        manifest["members"].append(name)

    anna = next(one for one in rows_of("chat_user") if one["username"] == "anna")
    user_type = next(one["id"] for one in rows_of("django_content_type") if one["model"] == "user")
    logged = {"action_time": THEN, "user_id": anna["id"], "object_id": "7", "object_repr": "dora"}
    logged |= {"action_flag": 2, "content_type_id": user_type}
    add(
        "django_admin_log",
        logged | {"id": 3, "change_message": "Made an administrator"},
        logged | {"id": 5, "change_message": '[{"changed": {"fields": ["Display name"]}}]'},
        logged | {"id": 6, "change_message": "", "action_flag": 3},
        logged | {"id": 8, "change_message": "Changed: 100%", "content_type_id": None},
    )
    never_in = anna | {"password": "!unusable", "last_login": None, "email": "a@example.com"}
    add(
        "chat_user",
        never_in | {"id": 7000, "username": "imported"},
        never_in | {"id": 7001, "username": "signed-up", "password": "argon2$hash"},
    )
    token = {"id": 9, "name": "script", "user_id": 7001, "created_at": THEN}
    add("chat_apitoken", token | {"digest": sha256(TOKEN.encode()).hexdigest()})
    linked = {"id": 1, "group_id": 1, "chat_id": rows_of("chat_chat")[0]["id"], "updated_at": THEN}
    linked |= {"source": "callback", "confirmation": "a1", "paused": 0, "is_demo": 0}
    add("vk_pipeline_community", linked | {"token": "vk1.a.plain", "secret": "тайна"})
    members["manifest.json"] = json.dumps(manifest | {"secret_key": "generated on the old machine"})


def test_they_come_through_the_upgrade_on_a_new_machine(new_install, tmp_path):
    archive = shutil.copy(RELEASES / "1.0.0.zip", tmp_path)
    rewrite(archive, add_what_the_release_stored)
    install = new_install()
    install.python("from ops.stores import schema; schema.rebuild_at([])")
    install.manage("restore", archive)

    found = json.loads(install.python(READ_BACK))
    assert found["secrets"] == [["vk1.a.plain", "тайна"]]
    assert "vk1.a.plain" not in found["stored"] and "тайна" not in found["stored"]
    *old, restoring = found["trail"]
    assert old == [
        [3, 2024, "role", "anna", "Made an administrator", "dora"],
        [5, 2024, "account", "anna", "Changed Display name.", "dora"],
        [6, 2024, "account", "anna", "Deletion", "dora"],
        [8, 2024, "site", "anna", "Changed: 100%", "dora"],
    ]
    assert restoring[4].startswith("Ran “restore ")
    assert found["addresses"] == {"imported": [True, True], "signed-up": [False, True]}
    me = httpx.get(f"{install.web().url}/api/v1/me", headers={"Authorization": f"Bearer {TOKEN}"})
    assert me.json()["username"] == "signed-up"
