from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chat.web import slots


class VkPipelineConfig(AppConfig):
    name = "vk_pipeline"
    verbose_name = _("VK")

    def ready(self) -> None:
        from chat.messages import notices
        from vk_pipeline import communities
        from vk_pipeline.desk import actions, records

        import_module("vk_pipeline.desk.receivers")
        import_module("vk_pipeline.content.labels")
        import_module("vk_pipeline.content.plain")
        notices.register(communities.PAUSED_NOTICE, communities.word_pause)
        notices.register(records.CLOSED_NOTICE, actions.word_closing)
        notices.register(records.REOPENED_NOTICE, actions.word_reopening)
        slots.register("head", "vk_pipeline/head.html")
