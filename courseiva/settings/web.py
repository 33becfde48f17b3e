"""Requests, pages and static files."""

from courseiva.settings import environment

DEMO = environment.is_demo()

ROOT_URLCONF = "courseiva.urls"
WSGI_APPLICATION = "courseiva.wsgi.application"

MIDDLEWARE = [
    "courseiva.operations.middleware.watch_requests",
    "courseiva.web.middleware.limit_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "courseiva.web.middleware.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "courseiva.accounts.middleware.localize",
    "questions.middleware.redirect_old_addresses",
    "courseiva.site.terms.ask_first",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.assets_folder() / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "courseiva.web.context_processors.site",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [environment.assets_folder() / "static"]
STATIC_ROOT = environment.data_folder() / "collected-static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},  # uploads go to tables
    "staticfiles": {"BACKEND": "courseiva.server.static_files.Storage"},
}
