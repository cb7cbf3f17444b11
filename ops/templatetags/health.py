from django import template

from chat.errors import Conflict
from ops.doctor import jobs
from ops.stores import pairing

register = template.Library()
register.simple_tag(jobs.has_recent_backup)


@register.simple_tag
def stores_problem() -> str:
    try:
        pairing.require_paired()
    except Conflict as problem:
        return str(problem)
    return ""
