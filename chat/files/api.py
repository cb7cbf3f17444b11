from ninja import File as FormFile
from ninja import Router, UploadedFile

from chat.files import store
from chat.files.present import File, unsent_file
from chat.schemas import ApiRequest, Id

router = Router(tags=["Messages"])


@router.post("/chats/{chat_id}/files", response=File)
def upload_file(request: ApiRequest, chat_id: Id, file: FormFile[UploadedFile]) -> File:
    """Pass the file's `id` in the `files` of a message within two days."""
    return unsent_file(request.auth.id, chat_id, store.upload(request.auth, chat_id, file))
