"""Starting and running tasks: one at a time across the site, oldest first.

The runner holds a lock that ends with its process. So a task that is still marked as running when
the lock is free was interrupted, and is run again.
"""

import hashlib
import logging
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from courseiva import plugins
from courseiva.accounts.models import User
from courseiva.background import jobs, lanes
from courseiva.db import locks
from courseiva.errors import Conflict, InputError
from courseiva.models import Task
from courseiva.tasks import parts
from courseiva.tasks.progress import Postponed, Progress, Stopped

logger = logging.getLogger(__name__)

LOCK = "tasks"
MOST_CRASHES = 3  # in a row, with no place saved between them
_ARGUMENTS = "arguments"
_LONGEST_REQUEST = timedelta(minutes=5)

State = Task.State


def start(
    kind: str,
    arguments: dict[str, Any],
    *,
    owner: User,
    title: str,
    back: str,
    key: str = "",
    at_once: bool = False,
) -> Task:
    """Ask for `settings.TASKS[kind](progress, **arguments)`, and return the task to redirect to.

    `back` is the page to return to if it fails. While the owner has an unfinished task of this
    kind and `key` (by default, its arguments), that one is returned instead. Small work may run
    `at_once`, in this request.
    """
    key = key or hashlib.sha256(repr(arguments).encode()).hexdigest()
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=owner.pk)  # against a double click
        if same := unfinished().filter(owner=owner, kind=kind, key=key).first():
            return same
        task = Task(kind=kind, key=key, owner=owner, title=title, back=back, at_once=at_once)
        task.language = translation.get_language() or settings.LANGUAGE_CODE
        if at_once:
            task.due += _LONGEST_REQUEST  # the runner finishes it only if this request dies
        task.save()
        parts.write_json(task, _ARGUMENTS, arguments)
    if at_once:
        _run(task)
    else:
        _call_the_runner()
    return task


def _call_the_runner() -> None:
    if settings.REDIS_URL:
        jobs.request("tasks")
    else:
        lanes.wake("tasks")


def unfinished() -> QuerySet[Task]:
    return Task.objects.filter(state__in=[State.WAITING, State.RUNNING])


def due() -> QuerySet[Task]:
    return unfinished().filter(due__lte=timezone.now()).order_by("due")


def count_unfinished() -> int:
    return unfinished().count()


def run_due() -> None:
    """Run every task that is due, unless another process is doing so."""
    # Looking again after letting go finds the task of a process that found the lock taken.
    while due().exists():
        with locks.across_the_site(LOCK, wait=False) as our_turn:
            if not our_turn:
                return
            if task := due().first():
                _run(task)


def stop(task: Task) -> None:
    _end(task, State.FAILED, error=_("You stopped this job. What it had already done is kept."))


def _run(task: Task) -> None:
    with translation.override(task.language):
        if task.crashes >= MOST_CRASHES:
            why = _("This job was interrupted several times. The server may need more memory.")
            _end(task, State.FAILED, error=why)
            return
        # Counted as a crash beforehand, since a real one leaves no chance to count it.
        if (
            not unfinished()
            .filter(pk=task.pk)
            .update(state=State.RUNNING, crashes=F("crashes") + 1)
        ):
            return
        try:
            task.at_once &= task.due > timezone.now()  # or else its request has died
            work = plugins.load("TASKS", task.kind)
            result = work(Progress(task), **parts.read_json(task, _ARGUMENTS))
        except Stopped:
            pass
        except Postponed:
            waiting = {"state": State.WAITING, "at_once": False, "due": timezone.now()}
            unfinished().filter(pk=task.pk).update(**waiting)
            _call_the_runner()
        except (InputError, Conflict) as error:
            _end(task, State.FAILED, error=str(error))
        except (OperationalError, InterfaceError):
            raise  # the database is away, and the task goes on when it is back
        except Exception:
            logger.exception("The background job %s failed", task.pk)
            why = _("The server had an error. Its log has the reference %(id)s.")
            _end(task, State.FAILED, error=why % {"id": task.pk})
        else:
            _end(task, State.DONE, result=asdict(result))


def _end(task: Task, state: str, **values: Any) -> None:
    values |= {"state": state, "finished": timezone.now()}
    if unfinished().filter(pk=task.pk).update(**values):
        for name, value in values.items():
            setattr(task, name, value)
