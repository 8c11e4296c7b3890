import os
from pathlib import Path

from platformdirs import user_data_dir

EVALSITE_HOME = Path(os.environ.get("EVALSITE_HOME") or user_data_dir("evalsite"))
EVALSITE_HOME = EVALSITE_HOME.expanduser().resolve()
EVALSITE_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

EVALSITE_MODEL = os.environ.get("EVALSITE_MODEL") or None
EVALSITE_LTP = os.environ.get("EVALSITE_LTP") or None
EVALSITE_THREADS = int(os.environ.get("EVALSITE_THREADS") or 0) or None
EVALSITE_LANGUAGE = os.environ.get("EVALSITE_LANGUAGE") or "zh-hans"

# A wheel carries templates/, static/ and locale/ inside the package; a checkout, beside it.
_package = Path(__file__).resolve().parent.parent
ASSETS = _package / "assets" if (_package / "assets").is_dir() else _package.parent

INSTALLED_APPS = [
    "analysis",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "evalsite.protection.explain_unknown_host",
    "evalsite.protection.forbid_caching",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "evalsite.language.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "evalsite.urls"
WSGI_APPLICATION = "evalsite.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Files are served from where they are installed, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

# The language of the messages in the source. Were it English, Chinese would fall back to that.
LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = os.environ.get("EVALSITE_TIME_ZONE") or "Asia/Shanghai"
USE_TZ = True
