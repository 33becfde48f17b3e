"""Import paths of earlier releases, which keep working with a `DeprecationWarning`.

When you move a module, or move or rename a public name, add a line to the table.
"""

import pkgutil
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# "old.module": "new.module", or "old.module:name": "new.module:name".
MOVED = {
    "analytics.ability.calibrating": "analytics.ability.estimation",
    "analytics.ability.predicting": "analytics.ability.prediction",
    "analytics.ability.tracking": "analytics.ability.trajectory",
    "analytics.advice": "analytics.readiness.advice",
    "analytics.assessing": "analytics.readiness.assessments",
    "analytics.demo.seeding": "analytics.demo.course",
    "analytics.demo.studying": "analytics.demo.simulation",
    "analytics.management.printing": "analytics.management.output",
    "analytics.noticing": "analytics.readiness.blueprint_changes",
    "analytics.packing": "analytics.readiness.packed_ids",
    "analytics.pages": "analytics.views",
    "analytics.pages.cohorts": "analytics.views.cohorts",
    "analytics.pages.cohorts.dashboard": "analytics.views.cohorts.dashboard",
    "analytics.pages.cohorts.deciding": "analytics.views.cohorts.decide",
    "analytics.pages.cohorts.downloads": "analytics.views.cohorts.downloads",
    "analytics.pages.cohorts.forms": "analytics.views.cohorts.forms",
    "analytics.pages.cohorts.learner": "analytics.views.cohorts.learner",
    "analytics.pages.cohorts.results": "analytics.views.cohorts.results",
    "analytics.pages.cohorts.vouchers": "analytics.views.cohorts.vouchers",
    "analytics.pages.home": "analytics.views.home",
    "analytics.pages.own_results": "analytics.views.own_results",
    "analytics.pages.plan": "analytics.views.plan",
    "analytics.pages.readiness": "analytics.views.readiness",
    "analytics.planning.keeping": "analytics.planning.plans",
    "analytics.planning.saving": "analytics.planning.set_aside",
    "analytics.progress": "analytics.readiness.progress",
    "analytics.progress:Trap": "exams.practice.traps:Trap",
    "analytics.progress:traps_of": "exams.practice.traps:traps_of",
    "analytics.reading": "analytics.readiness.lookups",
    "analytics.recalibrating": "analytics.readiness.calibrations",
    "analytics.recomputing": "analytics.readiness.updates",
    "analytics.studying": "analytics.study_overview",
    "analytics.summarising": "analytics.readiness.summaries",
    "analytics.vouchers.deciding": "analytics.vouchers.decisions",
    "analytics.vouchers.flagging": "analytics.vouchers.flags",
    "analytics.vouchers.personal_data": "analytics.personal_data",
    "analytics.vouchers.personal_data:collect": "analytics.personal_data:voucher_decisions",
    "analytics.vouchers.proposing": "analytics.vouchers.proposals",
    "analytics.vouchers.tracking": "analytics.vouchers.usage",
    "courseiva.accounts.local_time": "courseiva.accounts.middleware",
    "courseiva.accounts.local_time:show_local_time": "courseiva.accounts.middleware:localize",
    "courseiva.accounts.people": "courseiva.accounts.users",
    "courseiva.admin_config": "courseiva.apps",
    "courseiva.admin_site": "courseiva.web.admin_site",
    "courseiva.bulk": "courseiva.db.bulk",
    "courseiva.database": "courseiva.db.maintenance",
    "courseiva.demo": "courseiva.operations.demo",
    "courseiva.error_pages": "courseiva.web.error_pages",
    "courseiva.jobs": "courseiva.background.jobs",
    "courseiva.locks": "courseiva.db.locks",
    "courseiva.operations.backing_up": "courseiva.operations.backup",
    "courseiva.operations.restoring": "courseiva.operations.restore",
    "courseiva.operations.watching": "courseiva.operations.middleware",
    "courseiva.page_context": "courseiva.web.context_processors",
    "courseiva.postgresql": "django.db.backends.postgresql",
    "courseiva.postgresql.base": "django.db.backends.postgresql.base",
    "courseiva.posting": "courseiva.web.forms",
    "courseiva.prepared": "courseiva.db.prepared",
    "courseiva.read_only_admin": "courseiva.admin",
    "courseiva.request_limits": "courseiva.web.middleware",
    "courseiva.secret_key": "courseiva.operations.secret_key",
    "courseiva.server.listening": "courseiva.server.sockets",
    "courseiva.server.memory": "courseiva.server.processes",
    "courseiva.server.running": "courseiva.server.processes",
    "courseiva.sweep": "courseiva.background.sweep",
    "courseiva.text.maths": "courseiva.text.math",
    "courseiva.text.sanitising": "courseiva.text.sanitizer",
    "exams.admin.correcting": "exams.admin.correct_key",
    "exams.answering": "exams.attempts.answers",
    "exams.assignments.choosing": "exams.assignments.question_lists",
    "exams.assignments.extending": "exams.assignments.extensions",
    "exams.assignments.following": "exams.assignments.bank_changes",
    "exams.assignments.local_times:zone_name": "courseiva.dates:zone_name",
    "exams.assignments.locking": "exams.assignments.locks",
    "exams.assignments.releasing": "exams.assignments.releases",
    "exams.assignments.setting": "exams.assignments.lifecycle",
    "exams.assignments.sitting": "exams.assignments.tries",
    "exams.backdating": "exams.attempts.exposure",
    "exams.clock": "exams.attempts.clock",
    "exams.cohorts.holding_back": "exams.cohorts.held_questions",
    "exams.cohorts.inviting": "exams.cohorts.invitations",
    "exams.cohorts.joining": "exams.cohorts.memberships",
    "exams.cohorts.running": "exams.cohorts.administration",
    "exams.drawing": "exams.attempts.draws",
    "exams.exposure": "exams.attempts.exposure",
    "exams.finishing": "exams.attempts.submission",
    "exams.marking": "exams.attempts.grading",
    "exams.owning": "exams.attempts.access",
    "exams.pages": "exams.views",
    "exams.pages.assignments": "exams.views.assignments",
    "exams.pages.assignments.forms": "exams.views.assignments.forms",
    "exams.pages.assignments.prefilling": "exams.views.assignments.initial_data",
    "exams.pages.assignments.questions": "exams.views.assignments.questions",
    "exams.pages.assignments.setting": "exams.views.assignments.edit",
    "exams.pages.assignments.starting": "exams.views.assignments.start",
    "exams.pages.assignments.watching": "exams.views.assignments.live",
    "exams.pages.attempt": "exams.views.attempt",
    "exams.pages.cohorts": "exams.views.cohorts",
    "exams.pages.cohorts.forms": "exams.views.cohorts.forms",
    "exams.pages.cohorts.joining": "exams.views.cohorts.join",
    "exams.pages.cohorts.learners": "exams.views.cohorts.learners",
    "exams.pages.cohorts.overview": "exams.views.cohorts.overview",
    "exams.pages.cohorts.settings": "exams.views.cohorts.settings",
    "exams.pages.cohorts.teaching": "exams.views.cohorts.base",
    "exams.pages.practice": "exams.views.practice",
    "exams.pages.practice.choosing": "exams.views.practice.start",
    "exams.pages.practice.keeping": "exams.views.practice.question_tools",
    "exams.pages.practice.looking_up": "exams.views.practice.search",
    "exams.pages.practice.session": "exams.views.practice.session",
    "exams.pages.starting": "exams.views.start",
    "exams.pages.studied": "exams.views.blueprints",
    "exams.practice.beginning": "exams.practice.sessions",
    "exams.practice.choosing": "exams.practice.selections",
    "exams.practice.keeping": "exams.practice.bookmarks",
    "exams.practice.searching": "exams.practice.question_search",
    "exams.practice.spacing": "exams.practice.spaced_repetition",
    "exams.practice.summary": "exams.practice.navigation",
    "exams.practice.walking": "exams.practice.navigation",
    "exams.regrading.applying": "exams.regrading.regrades",
    "exams.regrading.previewing": "exams.regrading.previews",
    "exams.regrading.proposing": "exams.regrading.proposals",
    "exams.regrading.rescoring": "exams.regrading.new_scores",
    "exams.regrading.standing": "exams.regrading.errata",
    "exams.results": "exams.attempts.results",
    "exams.revealing": "exams.attempts.disclosure",
    "exams.scoring": "exams.attempts.scoring",
    "exams.starting": "exams.attempts.creation",
    "questions.addresses": "questions.catalog.addresses",
    "questions.admin.attaching": "questions.admin.attachments",
    "questions.admin.previewing": "questions.admin.previews",
    "questions.admin.scoping": "questions.admin.base",
    "questions.bundled": "questions.importing.bundled",
    "questions.checking": "questions.authoring.draft_checks",
    "questions.composing": "questions.authoring.snapshots",
    "questions.coverage": "questions.blueprints.coverage",
    "questions.differences": "questions.versions.differences",
    "questions.display": "questions.versions.display",
    "questions.drafts": "questions.authoring.drafts",
    "questions.editing": "questions.authoring.edits",
    "questions.errata": "questions.versions.errata",
    "questions.explaining": "questions.versions.breakdowns",
    "questions.filing": "questions.authoring.bulk_actions",
    "questions.finding": "questions.blueprints.lookups",
    "questions.formats.cleaning": "questions.formats.cleanup",
    "questions.formats.lms.reading": "questions.formats.lms.collector",
    "questions.formats.lms.writing": "questions.formats.lms.export",
    "questions.formats.markup.exporting": "questions.formats.markup.export",
    "questions.formats.numbered.callouts": "questions.formats.numbered.decoration",
    "questions.formats.numbered.key_tables": "questions.formats.numbered.key_lists",
    "questions.formats.numbered.markdown": "questions.formats.numbered.decoration",
    "questions.formats.numbered.marking": "questions.formats.numbered.correct_options",
    "questions.formats.numbered.mending": "questions.formats.numbered.neighbors",
    "questions.formats.numbered.naming": "questions.formats.numbered.answer_lines",
    "questions.formats.numbered.reading": "questions.formats.numbered.reader",
    "questions.formats.omissions": "questions.formats.losses",
    "questions.formats.omissions:Omissions": "questions.formats.losses:Losses",
    "questions.formats.sheets.reading": "questions.formats.sheets.reader",
    "questions.formats.sheets.writing": "questions.formats.sheets.writer",
    "questions.gathering": "questions.formats.folders",
    "questions.importing.applying": "questions.importing.importer",
    "questions.importing.comparing": "questions.importing.comparison",
    "questions.importing.planning": "questions.importing.planner",
    "questions.lint.guessing": "questions.lint.guessability",
    "questions.lint.likeness": "questions.lint.similarity",
    "questions.offerings": "questions.blueprints.offerings",
    "questions.pages": "questions.views",
    "questions.pages.answering": "questions.views.public_answers",
    "questions.pages.catalogue": "questions.views.catalog",
    "questions.pages.crawlers": "questions.views.crawlers",
    "questions.pages.exam": "questions.views.exam",
    "questions.pages.images": "questions.views.images",
    "questions.pages.metadata": "questions.views.metadata",
    "questions.pages.paging": "questions.views.pagination",
    "questions.pages.question": "questions.views.question",
    "questions.pages.reporting": "questions.views.reports",
    "questions.pages.sets": "questions.views.sets",
    "questions.publishing": "questions.authoring.publishing",
    "questions.rekeying": "questions.authoring.answer_keys",
    "questions.remapping": "questions.blueprints.topic_maps",
    "questions.replying": "questions.problem_reports",
    "questions.reporting": "questions.problem_reports",
    "questions.reveals": "questions.catalog.reveals",
    "questions.reviewing": "questions.authoring.reviews",
    "questions.sets": "questions.catalog.sets",
    "questions.lint.flaws:depends_on_place": "questions.types.choice_flaws:depends_on_place",
    "questions.lint.flaws:texts_of": "questions.types.base:texts_of",
    "questions.stock": "questions.blueprints.stock",
    "questions.stocktaking": "questions.blueprints.question_cache",
    "questions.uploading": "questions.importing.uploaded_files",
    "questions.weights": "questions.blueprints.weights",
}

_LOST_A_NAME = {old.partition(":")[0] for old in MOVED if ":" in old}


def _warn(old: str) -> None:
    warnings.warn(f"{old} has moved to {MOVED[old]}.", DeprecationWarning, stacklevel=3)


class _ModuleWithOldNames(ModuleType):
    """A module that also answers for the names that have left it."""

    def __getattr__(self, name: str) -> Any:
        old = f"{self.__name__}:{name}"
        if old not in MOVED:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        _warn(old)
        return pkgutil.resolve_name(MOVED[old])


class _OldModule(_ModuleWithOldNames):
    """Stands for a moved module. Setting an attribute sets the new one's, so patches work."""

    def __getattr__(self, name: str) -> Any:
        if f"{self.__name__}.{name}" in MOVED:
            return import_module(f"{self.__name__}.{name}")
        new = import_module(MOVED[self.__name__])
        if name == "__all__":
            return getattr(new, name, [each for each in vars(new) if not each.startswith("_")])
        if name.startswith("__") or f"{self.__name__}:{name}" in MOVED:
            return super().__getattr__(name)
        return getattr(new, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__") or f"{self.__name__}.{name}" in MOVED:
            super().__setattr__(name, value)
        else:
            setattr(import_module(MOVED[self.__name__]), name, value)

    def __delattr__(self, name: str) -> None:
        delattr(import_module(MOVED[self.__name__]), name)


class _Importer(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            is_package = any(old.startswith(f"{name}.") for old in MOVED)
            return ModuleSpec(name, self, is_package=is_package)
        if name in _LOST_A_NAME and (spec := PathFinder.find_spec(name, path)):
            spec.loader.create_module = lambda spec: _ModuleWithOldNames(name)  # type: ignore[method-assign, union-attr]
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        _warn(module.__name__)


def install() -> None:
    """Make the old paths importable. Each of the four apps calls it when it is imported."""
    if not any(isinstance(finder, _Importer) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Importer())
