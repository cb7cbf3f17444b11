"""Hands a file to VK in its three steps: ask for an address, post it there, save it."""

from vk_pipeline.vk.client import VkClient
from vk_pipeline.vk.errors import FINAL, UPLOAD_FAILED, VkError
from vk_pipeline.vk.fields import Fields
from vk_pipeline.vk.objects import Saved, SavedDocument, UploadServer

PHOTO_ENDINGS = {"image/jpeg": "jpg", "image/png": "png"}


async def upload(vk: VkClient, peer_id: int, name: str, content_type: str, content: bytes) -> str:
    """Returns what `messages.send` calls it. A refused photo goes as a document."""
    if ending := PHOTO_ENDINGS.get(content_type):
        try:
            return await _photo(vk, peer_id, f"photo.{ending}", content)
        except VkError as error:
            if error.handling not in FINAL:
                raise
    return await _document(vk, peer_id, name, content)


async def _photo(vk: VkClient, peer_id: int, name: str, content: bytes) -> str:
    server = await vk.call("photos.getMessagesUploadServer", UploadServer, peer_id=peer_id)
    posted = Fields(await vk.post_file(server.upload_url, "photo", name, content))
    if posted.text("photo") in {"", "[]"}:
        raise VkError(UPLOAD_FAILED, "It is not taken as a photo")
    receipt = {"photo": posted.text("photo"), "hash": posted.text("hash")}
    [saved] = await vk.call(
        "photos.saveMessagesPhoto", tuple[Saved], server=posted.number("server"), **receipt
    )
    return saved.reference("photo")


async def _document(vk: VkClient, peer_id: int, name: str, content: bytes) -> str:
    server = await vk.call(
        "docs.getMessagesUploadServer", UploadServer, type="doc", peer_id=peer_id
    )
    posted = Fields(await vk.post_file(server.upload_url, "file", name, content))
    if not posted.text("file"):
        raise VkError(UPLOAD_FAILED, f"{name}: {posted.text('error_descr', 'error') or 'refused'}")
    saved = await vk.call("docs.save", SavedDocument, file=posted.text("file"), title=name)
    return saved.doc.reference("doc")
