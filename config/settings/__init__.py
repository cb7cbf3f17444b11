"""Every setting, one topic a file. `.env.example` lists the ones that the environment sets."""

from config.settings.attention import *
from config.settings.chat import *
from config.settings.delayed import *
from config.settings.environment import *
from config.settings.retention import *
from config.settings.security import *
from config.settings.services import *
from config.settings.sso import *
from config.settings.transfer import *
from config.settings.vk import *
from config.settings.web import *
