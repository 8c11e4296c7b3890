import os

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "analysis.api.tokens.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    # DRF ignores LoginRequiredMiddleware, and by default lets anyone in.
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["analysis.api.errors.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["analysis.api.rates.RateLimit"],
    "EXCEPTION_HANDLER": "analysis.api.errors.explain",
    "URL_FORMAT_OVERRIDE": None,
}

# Requests a minute, for each user.
EVALSITE_API_RATES = {
    kind: int(os.environ.get(f"EVALSITE_API_{kind.upper()}_RATE") or default)
    for kind, default in {"read": 300, "predict": 60, "import": 20}.items()
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Evalsite",
    "VERSION": "1",
    "AUTHENTICATION_WHITELIST": ["analysis.api.tokens.BearerAuthentication"],
    "COMPONENT_SPLIT_REQUEST": True,
    # Docstrings are for programmers; the schema's own words are translated.
    "DISABLE_DOCSTRING_DESCRIPTIONS": True,
    "POSTPROCESSING_HOOKS": [],
    "SERVE_AUTHENTICATION": REST_FRAMEWORK["DEFAULT_AUTHENTICATION_CLASSES"],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": REST_FRAMEWORK["DEFAULT_PERMISSION_CLASSES"],
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
}
