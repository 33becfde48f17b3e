"""Reading the environment, and where our files are."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent.parent


# All that a demo takes from the environment, so it cannot reach a real site's database or mail.
DEMO_VARIABLES = {"COURSEIVA_DATA_DIR", "COURSEIVA_DEBUG", "COURSEIVA_LOG_LEVEL"}


def is_demo() -> bool:
    return os.environ.get("COURSEIVA_DEMO") == "1"


def text(name: str, default: str = "") -> str:
    """Return an environment variable's value, or the default.

    An empty variable counts as unset: that is how Compose passes on a missing one.
    """
    if is_demo() and name not in DEMO_VARIABLES:
        return default
    return os.environ.get(name, "").strip() or default


def choice(name: str, choices: Collection[str], default: str) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} is {value!r}; use one of {', '.join(choices)}.")
    return value


def flag(name: str) -> bool:
    yes, no = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return choice(name, yes + no, "0") in yes


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} is {value!r}; use a whole number.")
    return int(value)


def domains(name: str) -> list[str]:
    """Return the domain names in a variable, where commas or spaces separate them."""
    names = [each.removeprefix("@") for each in text(name).lower().replace(",", " ").split()]
    for each in names:
        if not re.fullmatch(r"[\w-]+(\.[\w-]+)+", each):
            raise ImproperlyConfigured(f"{name} has {each!r}; list domains, such as example.com.")
    return names


def url(name: str, schemes: Collection[str], example: str) -> SplitResult | None:
    """Return an environment variable as a parsed URL, or None if it is unset.

    The error for an invalid one leaves the value out, since it may hold a password.
    """
    if not text(name):
        return None
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.hostname and parts.port != 0:
            return parts
    raise ImproperlyConfigured(f"{name} must look like {example}.")


def site_url() -> SplitResult | None:
    parts = url("COURSEIVA_URL", ["http", "https"], "https://exams.example.com")
    if parts and parts.path.strip("/"):
        raise ImproperlyConfigured("COURSEIVA_URL cannot have a path: give the site its own host.")
    return parts


def data_folder() -> Path:
    chosen = text("COURSEIVA_DATA_DIR")
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("courseiva", False)
    return folder / "demo" if is_demo() else folder


def assets_folder() -> Path:
    """Where templates/, static/, fixtures/ and locale/ are: in a wheel, or at a clone's top."""
    packaged = PACKAGE / "_assets"
    return packaged if packaged.is_dir() else PACKAGE.parent
