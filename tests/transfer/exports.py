"""Small exports, written as Slack and Telegram write them."""

import io
import json
import zipfile

from PIL import Image

NOON = 1_600_000_000  # 2020-09-13T12:26:40Z


def slack_user(user_id, name, **more):
    profile = {"real_name": f"{name.title()} Example", "email": f"{name}@example.com"}
    return {"id": user_id, "name": name, "profile": profile, "tz": "Europe/Berlin", **more}


def said(second, text, user="U1", **more):
    return {"type": "message", "user": user, "text": text, "ts": ts(second), **more}


def ts(second):
    return f"{NOON + second}.000200"


def slack_files(messages, name="general", **other_files):
    return {
        "users.json": [slack_user("U1", "anna"), slack_user("U2", "boris")],
        "channels.json": [{"id": "C1", "name": name, "creator": "U1", "members": ["U1", "U2"]}],
        f"{name}/2020-09-13.json": messages,
        **{f"{stem}.json": content for stem, content in other_files.items()},
    }


def wrote(number, text, sender=1, **more):
    return {
        "id": number,
        "type": "message",
        "date": "2020-09-13T14:26:40",
        "date_unixtime": str(NOON + number),
        "from": {1: "Anna Example", 2: "Борис"}.get(sender),
        "from_id": f"user{sender}",
        "text": text,
        **more,
    }


def did(number, action, **more):
    record = wrote(number, "", type="service", action=action, **more)
    record["actor"], record["actor_id"] = record.pop("from"), record.pop("from_id")
    return record


def telegram_chat(messages, kind="private_supergroup", chat_id=100, name="Team"):
    return {"name": name, "type": kind, "id": chat_id, "messages": messages}


def _as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def as_folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(_as_bytes(content))
    return path


def as_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, _as_bytes(content))
    return path


def png():
    image = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(image, "PNG")
    return image.getvalue()
