"""Who gets in at each URL pattern. A new pattern fails the walk until it is listed here."""

NOBODY = frozenset()
ADMINISTRATOR = frozenset({"administrator"})
LEARNER = frozenset({"learner"})
ITS_AUTHORS = ADMINISTRATOR | {"author"}
AUTHORS = ITS_AUTHORS | {"other author"}
ITS_INSTRUCTORS = ADMINISTRATOR | {"instructor"}
INSTRUCTORS = ITS_INSTRUCTORS | {"other instructor"}
ITS_MANAGERS = ADMINISTRATOR | {"manager"}
# The exam is restricted.
WITH_ACCESS = AUTHORS | INSTRUCTORS | LEARNER | {"other learner"}
SIGNED_IN = WITH_ACCESS | {"manager", "learner without access", "learner whose access has ended"}
EVERYONE = SIGNED_IN | {"visitor"}
# allauth's pages and plain redirects: they hold none of our data, so only leaks are looked for.
NOT_OURS = None


def _each(who, names, *arguments):
    return {name: (who, arguments or [()]) for name in names.split()}


def _model(prefix, row, *, listing, viewing, adding=NOBODY, deleting=NOBODY):
    return {
        **_each(listing, f"admin:{prefix}_changelist"),
        **_each(adding, f"admin:{prefix}_add"),
        **_each(viewing, f"admin:{prefix}_change admin:{prefix}_history", [row.pk]),
        **_each(deleting, f"admin:{prefix}_delete", [row.pk]),
    }


def for_visitors(w):
    slug = w.exam.slug
    return {
        **_each(EVERYONE, "catalogue not_dumps robots sitemap read_number api:openapi-json"),
        **_each(EVERYONE, "manifest offline service_worker set_language"),
        **_each(EVERYONE, "script_catalog", ["en"]),
        **_each(EVERYONE, "site_page", [w.site_page.slug]),
        **_each(EVERYONE, "site_image", [w.logo.pk]),
        **_each(EVERYONE, "site_colors", ["0b7a5c"]),
        **_each(SIGNED_IN, "accept_terms"),
        **_each(EVERYONE, "sitemap_section", ["questions"], ["overviews"]),
        **_each(EVERYONE, "exam question_sets", [slug]),
        **_each(EVERYONE, "vendors reveal_styles"),
        **_each(EVERYONE, "vendor", ["acme"]),
        **_each(EVERYONE, "author", ["the-author"]),
        **_each(EVERYONE, "answer_opened", [w.public.pk]),
        **_each(EVERYONE, "topic", [slug, "addressing"]),
        **_each(EVERYONE, "question_set question_set_answers", [slug, "1"]),
        **_each(EVERYONE, "public_question public_answer", [slug, w.public.pk, w.public.slug]),
        **_each(SIGNED_IN, "public_report", [slug, w.public.pk, w.public.slug]),
        **_each(ITS_AUTHORS | {"instructor"}, "image", [w.image]),
        **_each(EVERYONE, "cohort_join", [w.cohort.join_code]),
        **_each(EVERYONE, "invitation", [w.invited.invitation_key]),
        **_each(EVERYONE, "calendar_feed", [w.preferences.feed_key]),
        **_each(EVERYONE, "unsubscribe", [w.preferences.unsubscribe_key, "daily_reminder"]),
        **_each(NOBODY, "first_administrator", ["guess"]),
        **_each(NOBODY, "api:api-root"),
    }


def for_learners(w):
    timed, practice = ([w.mock.pk], [w.unreleased.pk]), [w.practice.pk]
    positions = [[w.practice.pk, item.position] for item in w.practice.items.all()]
    return {
        **_each(SIGNED_IN, "home notices account download_my_data delete_my_account new_token"),
        **_each(SIGNED_IN, "cohorts api:me api:join_cohort"),
        **_each(WITH_ACCESS, "api:start_attempt"),
        **_each(WITH_ACCESS, "mock diagnostic practice practice_start search", [w.exam.slug]),
        **_each(SIGNED_IN, "history readiness readiness_updating own_result", [w.exam.slug]),
        **_each(WITH_ACCESS, "plan plan_today plan_drop quick_session", [w.exam.slug]),
        **_each(SIGNED_IN, "reminders calendar_feed_change"),
        **_each(LEARNER, "own_result_remove", [w.exam.slug, w.real_result.pk]),
        **_each(SIGNED_IN, "api:read_readiness", [w.exam.code]),
        **_each(LEARNER, "attempt api:read_attempt api:read_clock", *timed, practice),
        # Submitting the open mock would rightly reveal its keys.
        **_each(LEARNER, "api:submit_attempt", [w.unreleased.pk], practice),
        **_each(LEARNER, "api:save_answer report_question", [w.mock.pk, 1], [w.unreleased.pk, 1]),
        **_each(LEARNER, "api:run_command api:read_lab api:act_in_lab", [w.mock.pk, 1]),
        **_each(LEARNER, "explanations", *timed, practice),
        **_each(LEARNER, "explanation", [w.mock.pk, 1], [w.unreleased.pk, 1], [w.practice.pk, 1]),
        **_each(LEARNER, "practice_session practice_summary practice_finish", practice),
        **_each(LEARNER, "practice_question", *positions),
        **_each(LEARNER, "api:check_answer", *positions, [w.mock.pk, 1], [w.unreleased.pk, 1]),
        **_each(LEARNER, "practice_download", [w.download.pk]),
        **_each(LEARNER, "annotate", [w.reserved.pk]),
        **_each(LEARNER, "assignment_start", [w.assignment.pk]),
        **_each(LEARNER, "revoke_token", [w.token.pk]),
    }


def for_readers(w):
    """The study guide, which this exam's owner has not made public."""
    note = [w.exam.slug, w.objective.pk]
    return {
        **_each(WITH_ACCESS, "guide guide_print", [w.exam.slug]),
        **_each(WITH_ACCESS, "note", [*note, "size-a-subnet"]),
        **_each(WITH_ACCESS, "note_read objective_drill", note),
    }


def for_instructors(w):
    cohort, assignment = [w.cohort.pk], [w.cohort.pk, w.assignment.pk]
    exports = "cohort_export cohort_vouchers_export cohort_results_export"
    return {
        **_each(INSTRUCTORS, "cohort_new api:create_cohort"),
        **_each(ITS_INSTRUCTORS | LEARNER, "cohort", cohort),
        **_each(ITS_INSTRUCTORS, "cohort_learners cohort_roster cohort_invitations", cohort),
        **_each(ITS_INSTRUCTORS, "cohort_settings cohort_log cohort_questions", cohort),
        **_each(ITS_INSTRUCTORS, "cohort_assignments assignment_new cohort_join_requests", cohort),
        **_each(ITS_INSTRUCTORS, "assignment assignment_change assignment_live", assignment),
        **_each(ITS_INSTRUCTORS, "assignment_extend", [*assignment, w.member.pk]),
        **_each(ITS_INSTRUCTORS, "cohort_dashboard api:read_cohort_readiness", cohort),
        **_each(ITS_INSTRUCTORS, "cohort_remind", cohort),
        **_each(ITS_INSTRUCTORS, "cohort_copy cohort_gradebook api:read_gradebook", cohort),
        **_each(ITS_INSTRUCTORS, "cohort_gradebook_export", [*cohort, "csv"]),
        **_each(ITS_INSTRUCTORS, "assignment_results assignment_questions", assignment),
        **_each(ITS_INSTRUCTORS, "api:read_assignment_results", assignment),
        **_each(ITS_INSTRUCTORS, "assignment_results_export", [*assignment, "csv"]),
        **_each(ITS_INSTRUCTORS, "assignment_questions_export", [*assignment, "csv"]),
        **_each(ITS_INSTRUCTORS, "assignment_question", [*assignment, w.reserved.live_id]),
        **_each(ITS_INSTRUCTORS, "cohort_learner", [*cohort, w.member.pk]),
        **_each(ITS_INSTRUCTORS, "cohort_vouchers cohort_rule cohort_decide", cohort),
        **_each(ITS_INSTRUCTORS, "cohort_decision", [*cohort, w.decision.pk]),
        **_each(ITS_INSTRUCTORS, "cohort_results cohort_results_import", cohort),
        **_each(ITS_INSTRUCTORS, exports, [*cohort, "csv"], [*cohort, "xlsx"]),
    }


def for_an_lms(w):
    only = dict.fromkeys(("listing", "viewing", "adding", "deleting"), ADMINISTRATOR)
    return {
        **_each(EVERYONE, "lti_keys lti_login lti_launch"),
        **_each(EVERYONE, "lti_frame", ["guess"]),
        **_each(NOBODY, "lti_register", ["guess"]),
        **_each(LEARNER, "lti_enter", [w.launch.nonce]),
        **_each(ITS_INSTRUCTORS, "cohort_lms", [w.cohort.pk]),
        **_model("exams_platform", w.launch.platform, **only),
        **_model("exams_toolkey", w.tool_key, **only),
    }


def for_authors(w):
    own = {"listing": AUTHORS, "viewing": ITS_AUTHORS}
    editable = {**own, "adding": AUTHORS, "deleting": ITS_AUTHORS}
    blueprint = "admin:questions_blueprint"
    return {
        **_each(AUTHORS, "admin:index admin:jsi18n admin:questions_question_import"),
        **_each(AUTHORS, "admin:app_list", ["questions"]),
        **_model("questions_exam", w.exam, **editable),
        **_model("questions_blueprint", w.blueprint, **editable),
        **_model("questions_case", w.question.case, **editable),
        **_model("questions_objective", w.objective, **editable),
        **_model("questions_question", w.question, **own, adding=AUTHORS),  # it has been used
        **_model("questions_report", w.report, **own),
        **_model("exams_correction", w.correction, **own),
        **_model("analytics_versionstatistics", w.statistics, **own),
        **_each(ITS_AUTHORS, "admin:questions_exam_export", [w.exam.pk]),
        **_each(ITS_AUTHORS, "admin:questions_exam_details", [w.exam.pk]),
        **_each(ITS_AUTHORS, f"{blueprint}_report {blueprint}_copy", [w.blueprint.pk]),
        **_each(ITS_AUTHORS, f"{blueprint}_map {blueprint}_splits", [w.copy.pk]),
        **_each(ITS_AUTHORS, "admin:questions_question_review", [w.question.pk]),
        **_each(AUTHORS, "admin:questions_question_format admin:questions_question_attach"),
        **_each(ITS_AUTHORS, "admin:questions_question_try", [w.question.pk]),
        **_each(ITS_AUTHORS, "api:read_lab_trial api:act_in_lab_trial", [w.question.pk]),
        **_each(ITS_AUTHORS, "admin:exams_correction_new", [w.question.live_id]),
        **_each({"author"}, "admin:task admin:task_status admin:task_download", [w.task.pk]),
        **_each({"author"}, "admin:questions_question_import_preview", [w.upload]),
    }


def for_administrators(w):
    only = {"listing": ADMINISTRATOR, "viewing": ADMINISTRATOR}
    return {
        **_model("courseiva_auditentry", w.entry, **only),
        **_model(
            "accounts_user",
            w.people["learner"],
            **only,
            adding=ADMINISTRATOR,
            deleting=ADMINISTRATOR,
        ),
        **_model(
            "courseiva_sitepage", w.site_page, **only, adding=ADMINISTRATOR, deleting=ADMINISTRATOR
        ),
        **_each(ADMINISTRATOR, "admin:site_settings admin:site_server admin:site_check"),
        **_each(ADMINISTRATOR, "admin:site_test_mail"),
        **_each(NOBODY, "admin:site_backup"),  # nobody here has just signed in
        **_each(ADMINISTRATOR, "admin:questions_exam_bundled"),
        **_each(NOT_OURS, "admin:site_hide_checklist"),  # it leads to where others are sent away
        **_model("accounts_apitoken", w.token, **only),
        **_model(
            "questions_redirect", w.redirect, **only, adding=ADMINISTRATOR, deleting=ADMINISTRATOR
        ),
        **_each(ADMINISTRATOR, "admin:questions_redirect_import"),
        **_model(
            "questions_authorprofile",
            w.profile,
            **only,
            adding=ADMINISTRATOR,
            deleting=ADMINISTRATOR,
        ),
        **_each(NOBODY, "admin:autocomplete"),
        **_each(
            NOT_OURS, "admin:login admin:logout admin:password_change admin:password_change_done"
        ),
        **_each(NOT_OURS, "admin:view_on_site", [1, 1]),
    }


def for_access(w):
    only = {"listing": ADMINISTRATOR, "viewing": ADMINISTRATOR}
    batch, organization = w.code.batch, w.cohort.organization
    return {
        **_each(EVERYONE, "access_code"),
        **_each(ITS_MANAGERS, "organization", [organization.pk]),
        **_each(ITS_MANAGERS, "organization_export", [organization.pk, "csv"]),
        **_each(ITS_MANAGERS, "cohort_report", [w.cohort.pk]),
        **_each(ITS_MANAGERS, "cohort_report_export", [w.cohort.pk, "csv"]),
        **_each(ADMINISTRATOR, "api:give_grant api:list_grants"),
        **_each(ADMINISTRATOR, "api:end_grant", [w.grant.pk]),
        **_model("exams_grant", w.grant, **only, adding=ADMINISTRATOR),
        **_model("exams_codebatch", batch, **only, adding=ADMINISTRATOR),
        **_each(ADMINISTRATOR, "admin:exams_codebatch_export", [batch.pk, "csv"]),
        **_model("exams_accesscode", w.code, **only),
        **_model(
            "exams_organization", organization, **only, adding=ADMINISTRATOR, deleting=ADMINISTRATOR
        ),
    }


def expectations(world):
    """Pattern name -> who gets in, and the lists of arguments to try."""
    parts = (
        for_visitors,
        for_learners,
        for_readers,
        for_instructors,
        for_an_lms,
        for_authors,
        for_administrators,
        for_access,
    )
    return {name: expected for part in parts for name, expected in part(world).items()}
