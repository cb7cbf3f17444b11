"""This app's part of a person's own data."""

from attention import checkup, choices
from attention.models import ChatLevel
from attention.push import subscriptions


def of(user_id: int) -> dict[str, object]:
    chosen, levels = choices.preferences_of(user_id), ChatLevel.objects.filter(member__user=user_id)
    return {
        "keywords": chosen.keywords,
        "show_text": chosen.show_text,
        "levels": {
            chat_id: "everything" if everything else "mentions"
            for chat_id, everything in levels.values_list("member__chat", "everything")
        },
        "devices": [checkup.device_of(one) for one in subscriptions.of_user(user_id)],
    }
