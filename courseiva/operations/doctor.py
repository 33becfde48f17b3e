"""The checks of `courseiva doctor`, which say what to fix and change nothing."""

import os
import ssl
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import redis
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core import checks
from django.core.mail.backends.smtp import EmailBackend
from django.db import Error
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from kombu.exceptions import KombuError

from courseiva.accounts import links
from courseiva.background.sweep import last_sweep
from courseiva.celery import IMPATIENT, app
from courseiva.db import interrupted_migrations, maintenance
from courseiva.errors import InputError
from courseiva.files.limits import MB
from courseiva.mail import outbox
from courseiva.operations.metrics import pending_work
from courseiva.settings import environment
from courseiva.templatetags.figures import duration

LOW_DISK_BYTES = 500 * MB
SHORTEST_KEY = 50
LATE_MAIL_SECONDS = 20 * 60


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "problem"]
    text: str


def _is_set_up() -> bool:
    try:
        return maintenance.is_current()
    except (Error, InputError):
        return False


def check_database() -> Iterator[Finding]:
    names = {"database": maintenance.describe()}
    try:
        if not maintenance.tables():
            yield Finding("note", _("No site in %(database)s yet. `serve` creates it.") % names)
        elif not maintenance.is_current():
            waiting = _("Migrations are waiting. Make a backup, then run `serve`.")
            yield Finding("problem", interrupted_migrations.advice() or waiting)
        else:
            yield Finding("ok", _("%(database)s is up to date.") % names)
            if links.needs_administrator():
                yield Finding(
                    "note", _("There is no administrator. `serve` prints a link for one.")
                )
    except InputError as error:
        yield Finding("problem", str(error))
    except Error as error:
        if maintenance.sqlite_file():
            told = _("%(database)s cannot be used: %(cause)s Restore a backup.")
        else:
            told = _("%(database)s cannot be used: %(cause)s Check DATABASE_URL.")
        yield Finding("problem", told % (names | {"cause": " ".join(str(error).split())}))


def check_data_folder() -> Iterator[Finding]:
    folder, free = maintenance.nearest_folder(), maintenance.free_bytes()
    names = {"folder": folder, "data": settings.DATA_DIR, "free": intcomma(free // MB)}
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        yield Finding("problem", _("Cannot write in %(folder)s. Set COURSEIVA_DATA_DIR.") % names)
    elif free < LOW_DISK_BYTES:
        yield Finding(
            "problem", _("Only %(free)s MB are free in %(folder)s. Free some space.") % names
        )
    else:
        yield Finding("ok", _("%(data)s has %(free)s MB free.") % names)


def _redis_fault() -> str:
    """Return why Redis cannot be used, or nothing. It connects just as Celery does."""
    patient = IMPATIENT | {"socket_timeout": 2, "socket_connect_timeout": 2}
    try:
        with app.connection_for_write(transport_options=patient) as line:
            line.default_channel.client.ping()
    except (KombuError, redis.RedisError, TypeError, ValueError) as error:
        return str(error)
    return ""


def check_broker() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield Finding("ok", _("No REDIS_URL, so `serve` does the background jobs itself."))
    elif fault := _redis_fault():
        told = _("Redis does not answer (%(cause)s). Start it, or fix REDIS_URL.")
        yield Finding("problem", told % {"cause": fault})
    elif getattr(settings, "CELERY_BROKER_USE_SSL", {}).get("ssl_cert_reqs") == ssl.CERT_NONE:
        yield Finding("note", _("Redis answers, but REDIS_URL turns off checking its certificate."))
    else:
        yield Finding("ok", _("Redis answers."))


def check_workers() -> Iterator[Finding]:
    if not settings.REDIS_URL:
        yield Finding("ok", _("No worker is needed."))
    elif _redis_fault():
        yield Finding(
            "problem", _("Workers need Redis. Until it is back, the sweep does their work.")
        )
    else:
        with app.connection_for_write(transport_options=IMPATIENT | {"socket_timeout": 5}) as line:
            answered = app.control.ping(timeout=5, limit=1, connection=line)
        if answered:
            yield Finding("ok", _("A Celery worker answers."))
        else:
            yield Finding("problem", _("No worker answers. Start `courseiva worker`."))


def check_sweep() -> Iterator[Finding]:
    if not _is_set_up():
        yield Finding("note", _("The sweep cannot be checked without the database."))
        return
    swept = last_sweep()
    if swept is None:
        told = _("The sweep has never run. Start `courseiva serve` or `courseiva scheduler`.")
        yield Finding("note", told)
    elif (age := (timezone.now() - swept[0]).total_seconds()) > 120 + settings.SWEEP_SECONDS:
        told = _(
            "The sweep last ran %(age)s ago. Start `courseiva serve` or `courseiva scheduler`."
        )
        yield Finding("problem", told % {"age": duration(age)})
    elif swept[1]:
        told = _("Steps that failed: %(steps)s. The log has the details.")
        yield Finding("problem", told % {"steps": ", ".join(swept[1])})
    else:
        told = _("The sweep ran %(age)s ago. Work waiting: %(count)s.")
        yield Finding("ok", told % {"age": duration(age), "count": sum(pending_work().values())})


def check_mail() -> Iterator[Finding]:
    if not settings.MAIL_ENABLED:
        yield Finding(
            "note",
            _("No COURSEIVA_MAIL_URL, so password links come from `reset-link`."),
        )
        return
    try:
        with EmailBackend():
            yield Finding(
                "ok", _("%(host)s accepts the connection.") % {"host": settings.EMAIL_HOST}
            )
    except OSError as error:
        told = _("%(host)s: %(cause)s. Check COURSEIVA_MAIL_URL.")
        yield Finding("problem", told % {"host": settings.EMAIL_HOST, "cause": error})
    if _is_set_up():
        yield from _check_outbox()


def _check_outbox() -> Iterator[Finding]:
    waiting = outbox.waiting().defer("content").order_by("created")
    oldest = waiting.first()
    if oldest and (age := (timezone.now() - oldest.created).total_seconds()) > LATE_MAIL_SECONDS:
        told = _("Mail waiting: %(count)s, for up to %(age)s. Last error: %(cause)s")
        if not oldest.error:
            told = _("Mail waiting: %(count)s, for up to %(age)s. Start `serve` or `scheduler`.")
        figures = {"count": waiting.count(), "age": duration(age), "cause": oldest.error}
        yield Finding("problem", told % figures)
    else:
        yield Finding("ok", _("Mail waiting: %(count)s.") % {"count": waiting.count()})
    if newest := outbox.undelivered().order_by("created").last():
        told = _("Undelivered this week: %(count)s. The newest, to %(email)s: %(cause)s")
        count = outbox.undelivered().count()
        yield Finding(
            "note", told % {"count": count, "email": newest.recipient, "cause": newest.error}
        )


def check_settings() -> Iterator[Finding]:
    key = environment.text("COURSEIVA_SECRET_KEY")
    if settings.DEBUG:
        yield Finding("problem", _("COURSEIVA_DEBUG shows secrets to visitors. Unset it."))
    elif key and len(key) < SHORTEST_KEY:
        told = _("Give COURSEIVA_SECRET_KEY at least %(length)s random characters.")
        yield Finding("problem", told % {"length": SHORTEST_KEY})
    elif not settings.SITE_URL.startswith("https://"):
        yield Finding("note", _("On the internet, use a TLS proxy and an https COURSEIVA_URL."))
    elif warnings := checks.run_checks(tags=["security"], include_deployment_checks=True):
        yield from (Finding("problem", str(warning.msg)) for warning in warnings)
    else:
        yield Finding(
            "ok", _("Ready for %(address)s behind a TLS proxy.") % {"address": settings.SITE_URL}
        )


CHECKS: dict[str, Callable[[], Iterator[Finding]]] = {
    "database": check_database,
    "folder": check_data_folder,
    "broker": check_broker,
    "workers": check_workers,
    "sweep": check_sweep,
    "mail": check_mail,
    "settings": check_settings,
}
NAMES = {  # of the checks, in admin
    "database": gettext_lazy("Database"),
    "folder": gettext_lazy("Data folder"),
    "broker": "Redis",
    "workers": gettext_lazy("Workers"),
    "sweep": gettext_lazy("Sweep of overdue work"),
    "mail": gettext_lazy("Email"),
    "settings": gettext_lazy("Settings"),
}
