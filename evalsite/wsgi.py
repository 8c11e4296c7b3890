import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "evalsite.settings")

application = get_wsgi_application()

# With every view loaded, set the program's own objects aside. The collector would otherwise
# walk them all during any page that lists thousands of classes.
reverse("home")
gc.freeze()
