"""The stand-in's side of handing a file to VK."""

from vk_pipeline.demo.attachments import Json
from vk_pipeline.demo.community import Form, Refusal, StandInCommunity


def receive(vk: StandInCommunity, field: str, name: str, content: bytes) -> Json:
    if field == "file" and name.endswith(".exe"):
        return {"error": "wrong_file", "error_descr": "wrong_file"}
    vk.uploads.append((name, content))
    receipt = str(len(vk.uploads))
    return {"file": receipt} if field == "file" else {"server": 1, "photo": receipt, "hash": "h"}


def server(vk: StandInCommunity, form: Form) -> Json:
    return {"upload_url": f"{vk.url}/upload/{vk.group_id}"}


def photo_server(vk: StandInCommunity, form: Form) -> Json:
    return server(vk, form) | {"album_id": -3, "user_id": 0}


def save_photo(vk: StandInCommunity, form: Form) -> list[Json]:
    if (form["server"], form["hash"]) != ("1", "h"):
        raise Refusal(121, "Invalid hash")
    return [vk.attachment("photo")["photo"] | {"id": int(form["photo"]), "access_key": "k"}]


def save_document(vk: StandInCommunity, form: Form) -> Json:
    saved = vk.attachment("doc")["doc"] | {"id": int(form["file"]), "title": form["title"]}
    return {"type": "doc", "doc": saved}
