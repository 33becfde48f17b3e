"""Django's settings, read from the environment. docs/operations.md lists the variables.

Loading them writes nothing: `convert` and its like must work where there is no data folder.
"""

from courseiva.settings.apps import *  # noqa: F403
from courseiva.settings.background import *  # noqa: F403
from courseiva.settings.languages import *  # noqa: F403
from courseiva.settings.logs import *  # noqa: F403
from courseiva.settings.mail import *  # noqa: F403
from courseiva.settings.plugins import *  # noqa: F403
from courseiva.settings.security import *  # noqa: F403
from courseiva.settings.sign_in import *  # noqa: F403
from courseiva.settings.site import *  # noqa: F403
from courseiva.settings.storage import *  # noqa: F403
from courseiva.settings.web import *  # noqa: F403
