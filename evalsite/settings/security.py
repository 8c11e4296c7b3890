import os
import secrets

from filelock import FileLock

from evalsite.settings.base import EVALSITE_HOME


def _stored_secret_key() -> str:
    path = EVALSITE_HOME / "secret_key"
    if not path.exists():
        with FileLock(EVALSITE_HOME / "secret_key.lock"):
            if not path.exists():
                unfinished = path.with_suffix(".new")
                unfinished.touch(mode=0o600)
                unfinished.write_text(secrets.token_urlsafe(50))
                unfinished.replace(path)
    return path.read_text().strip()


SECRET_KEY = os.environ.get("EVALSITE_SECRET_KEY") or _stored_secret_key()
DEBUG = False
ALLOWED_HOSTS = (os.environ.get("EVALSITE_HOSTS") or "localhost,127.0.0.1,[::1]").split(",")

AUTH_USER_MODEL = "analysis.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Plotly needs inline styles and data: images.
        "style-src": ["'self'", "'unsafe-inline'"],
        "img-src": ["'self'", "data:", "blob:"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}
