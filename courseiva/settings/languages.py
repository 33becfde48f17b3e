"""Languages and time zones. Each catalog in locale/ adds its language to the site."""

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

from courseiva.settings import environment

LANGUAGE_CODE = "en"
LOCALE_PATHS = [environment.assets_folder() / "locale"]
_catalogs = sorted(LOCALE_PATHS[0].glob("*/LC_MESSAGES/django.mo"))
_codes = [LANGUAGE_CODE, *(to_language(each.parent.parent.name) for each in _catalogs)]
LANGUAGES = [(code, LANG_INFO[code]["name"]) for code in _codes]
FORMAT_MODULE_PATH = "courseiva.formats"

LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"

TIME_ZONE = "UTC"
USE_TZ = True
