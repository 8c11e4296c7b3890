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
FILE_UPLOAD_PERMISSIONS = 0o600

AUTH_USER_MODEL = "analysis.User"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "login"
SESSION_COOKIE_AGE = 12 * 3600
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator", "OPTIONS": options}
    for name, options in {
        "UserAttributeSimilarity": {"user_attributes": ["username", "name", "email"]},
        "MinimumLength": {"min_length": 10},
        "CommonPassword": {},
        "NumericPassword": {},
    }.items()
]

# Counted by django-allauth in the default cache, which all processes therefore share.
ACCOUNT_RATE_LIMITS = {
    "login_from_one_place": "5/5m/key",
    "login_from_anywhere": "20/5m/key",
    "forgotten_password": "3/h/key",
}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "rate_limits",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Plotly needs inline styles and data: images.
        "style-src": ["'self'", "'unsafe-inline'"],
        "img-src": ["'self'", "data:", "blob:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "object-src": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}
