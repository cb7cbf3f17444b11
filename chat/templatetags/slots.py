from django import template
from django.utils.safestring import SafeString

from chat.web.slots import templates_in

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> SafeString:
    assert context.template
    engine = context.template.engine
    return SafeString(
        "".join(engine.get_template(one).render(context) for one in templates_in(name))
    )
