from django import template

from chat.accounts import mail

register = template.Library()
register.simple_tag(mail.is_configured, name="sends_mail")
