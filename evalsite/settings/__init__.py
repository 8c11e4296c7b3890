"""Settings come from the environment, in a file per subject."""

from evalsite.settings.address import *
from evalsite.settings.api import *
from evalsite.settings.base import *
from evalsite.settings.security import *
from evalsite.settings.services import *
