"""A desk as a whole: the switch, its settings, its response times and its saved answers."""

from ninja import Body, Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.schemas import DONE, ApiRequest, Done, Id, Input
from vk_pipeline.desk import queue, response_times, saved_answers, setup
from vk_pipeline.desk.queue import VkLink
from vk_pipeline.desk.response_times import VkDay
from vk_pipeline.desk.saved_answers import VkSavedAnswer
from vk_pipeline.desk.setup import VkDeskSettings
from vk_pipeline.replies import MAX_TEXT_LENGTH

router = Router(tags=["VK"])

VK = "/chats/{chat_id}/vk"


class VkLinks(TypedDict):
    links: list[VkLink]


class VkResponseTimes(TypedDict):
    days: list[VkDay]


class VkSavedAnswers(TypedDict):
    saved_answers: list[VkSavedAnswer]


class NewVkSavedAnswer(Input):
    title: str = Field(max_length=80)
    text: str = Field(max_length=MAX_TEXT_LENGTH)


@router.get("/vk/links", response=VkLinks)
def list_vk_links(request: ApiRequest) -> VkLinks:
    """The caller's channels that are linked to a community, and how many customers wait in each."""
    return VkLinks(links=queue.links_of(request.auth))


@router.post(f"{VK}/desk", response=Done)
def switch_to_vk_desk(request: ApiRequest, chat_id: Id) -> Done:
    """For a community that still has a plain feed."""
    setup.switch_on(request.auth, chat_id)
    return DONE


@router.get(f"{VK}/settings", response=VkDeskSettings)
def get_vk_desk_settings(request: ApiRequest, chat_id: Id) -> VkDeskSettings:
    """With `hours` null the desk works around the clock."""
    return setup.settings_of(request.auth, chat_id)


@router.put(f"{VK}/settings", response=VkDeskSettings)
def set_vk_desk_settings(
    request: ApiRequest, chat_id: Id, data: Body[VkDeskSettings]
) -> VkDeskSettings:
    """With `deadline_minutes` null nobody is reminded; with no `automatic_answer` none is sent."""
    return setup.change(request.auth, chat_id, data)


@router.get(f"{VK}/response-times", response=VkResponseTimes)
def get_vk_response_times(request: ApiRequest, chat_id: Id) -> VkResponseTimes:
    """For each of the last 14 days, in working time."""
    return VkResponseTimes(days=response_times.by_day(request.auth, chat_id))


@router.get(f"{VK}/saved-answers", response=VkSavedAnswers)
def list_vk_saved_answers(request: ApiRequest, chat_id: Id) -> VkSavedAnswers:
    """By title."""
    return VkSavedAnswers(saved_answers=saved_answers.listed(request.auth, chat_id))


@router.post(f"{VK}/saved-answers", response=VkSavedAnswer)
def add_vk_saved_answer(request: ApiRequest, chat_id: Id, data: NewVkSavedAnswer) -> VkSavedAnswer:
    """The composer puts the customer's first name in place of `{name}`."""
    return saved_answers.add(request.auth, chat_id, data.title, data.text)


@router.put(f"{VK}/saved-answers/{{answer_id}}", response=VkSavedAnswer)
def change_vk_saved_answer(
    request: ApiRequest, chat_id: Id, answer_id: Id, data: NewVkSavedAnswer
) -> VkSavedAnswer:
    """Replaces its title and its text."""
    return saved_answers.change(request.auth, chat_id, answer_id, data.title, data.text)


@router.delete(f"{VK}/saved-answers/{{answer_id}}", response=Done)
def delete_vk_saved_answer(request: ApiRequest, chat_id: Id, answer_id: Id) -> Done:
    """For the whole desk."""
    saved_answers.delete(request.auth, chat_id, answer_id)
    return DONE
