"""Admin's tabs and the links on its front page. What a site does not use yet is tucked away."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from questions.admin.plugins import Link
from questions.models import Blueprint, Case, Objective, Report

# Each tab's route and label, and the model that must have a row before the tab is shown.
_TABS: list[tuple[str, Any, Any]] = [
    ("index", _("Work queue"), None),
    ("questions_question_changelist", _("Questions"), None),
    ("questions_question_import", _("Import"), None),
    ("questions_report_changelist", _("Problem reports"), Report),
    ("questions_exam_changelist", _("Exams"), None),
    ("questions_blueprint_changelist", _("Blueprints"), Blueprint),
    ("questions_objective_changelist", _("Objectives"), Objective),
    ("questions_case_changelist", _("Case studies"), Case),
]
_ADMINISTRATORS_TABS = [
    ("accounts_user_changelist", _("Users"), None),
    ("site_settings", _("Site"), None),
]
_UNDER_SITE = ("courseiva_sitepage_changelist", "questions_exam_bundled")


@dataclass(frozen=True)
class Features:
    """The lists that have no tab."""

    used: list[Link]
    unused: list[Link]


def _url(name: str) -> str:
    return reverse(f"admin:{name}")


def tabs_for(request: HttpRequest) -> tuple[dict[str, Any], str]:
    """Return the tabs' labels by address, and the address of the current one."""
    own = _TABS + (_ADMINISTRATORS_TABS if request.user.is_superuser else [])
    path, home = request.path, _url("index")
    if path.startswith(tuple(map(_url, _UNDER_SITE))):
        path = _url("site_settings")
    tabs = {
        _url(name): label
        for name, label, model in own
        if not model or path.startswith(_url(name)) or model.objects.exists()
    }
    above = [url for url in tabs if path == url or (url != home and path.startswith(url))]
    return tabs, max(above, key=len, default="")


def features_in(app_list: list[dict[str, Any]]) -> Features:
    """Sort the lists that Django's front page offers this person, apart from those under a tab."""
    always = [name for name, _label, model in _TABS + _ADMINISTRATORS_TABS if not model]
    reachable = set(map(_url, [*always, *_UNDER_SITE]))
    tabbed = {model for _name, _label, model in _TABS}
    listed = [each for app in app_list for each in app["models"] if each["admin_url"]]
    features = Features([], [])
    for each in sorted(listed, key=lambda each: str(each["name"])):
        if each["admin_url"] in reachable:
            continue
        link = Link(each["name"], each["admin_url"])
        if not each["model"]._default_manager.exists():
            features.unused.append(link)
        elif each["model"] not in tabbed:
            features.used.append(link)
    return features
