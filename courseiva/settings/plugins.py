"""Where the apps plug in. Dotted paths only, so that a lower app imports no higher one.

`courseiva.checks` verifies every setting here.
"""

# django-ninja routers, all mounted at /api/v1/.
API_ROUTERS = [
    "exams.api.attempts.router",
    "exams.api.cohorts.router",
    "exams.api.grants.router",
    "exams.api.labs.router",
    "exams.api.practice.router",
    "analytics.api.readiness.router",
    "analytics.api.cohorts.router",
    "analytics.api.gradebook.router",
]

# Feature -> function() -> whether this site uses it. Templates have those in use as `features`.
# Each is asked every few seconds, outside any request.
SITE_FEATURES = {"cohorts": "exams.cohorts.access.site_has_cohorts"}

# What `courseiva.background.jobs.request(name, *args)` runs. A job may run twice, late or never.
JOBS = {
    "tasks": "courseiva.tasks.runner.run_due",
    "regrade": "exams.regrading.regrades.regrade",
    "recompute": "analytics.readiness.updates.recompute",
    "calibrate": "analytics.readiness.calibrations.calibrate_due",
}

# Called without arguments every few seconds, in this order, to do what jobs have missed.
SWEEP_STEPS = [
    "exams.attempts.submission.close_overdue",
    "exams.assignments.releases.release_due",
    "exams.assignments.shared_questions.release_unused",
    "exams.regrading.regrades.catch_up",
    "analytics.readiness.blueprint_changes.notice_changes",
    "analytics.readiness.updates.catch_up",
    "analytics.readiness.topic_levels.notice_new_levels",
    "analytics.readiness.calibrations.ask_when_due",
    "questions.importing.uploaded_files.forget_old",
    "questions.abandoned_images.purge_daily",
    "courseiva.accounts.rate_limits.forget_old",
    "questions.importing.candidates.index_outdated",
    "exams.cohorts.invitations.send_due",
    "analytics.habits.reminders.send_due",
    "courseiva.tasks.records.forget_old",
    "exams.lti.launches.forget_old",
    "exams.lti.tool_keys.retire_replaced",
    "courseiva.background.lanes.wake_all",
]

# Work that may take long or wait for another server -> function(), which does all that is due.
# Each has a thread of its own, which every sweep and `courseiva.background.lanes.wake(name)` wake.
LANES = {
    "mail": "courseiva.mail.delivery.send_due",
    "tasks": "courseiva.tasks.lane.run_in_a_process",
    "lms_setup": "exams.lti.lanes.set_up_due",
    "lms_sync": "exams.lti.lanes.sync_due",
}

# Kind of task -> function(progress, **arguments) -> `Result`, for `courseiva.tasks.start`.
# After a crash it is called again, and `progress.saved` says how far it had come.
TASKS = {
    "import": "questions.admin.import_task.run",
    "publish": "questions.admin.bulk_tasks.publish",
    "mark_for_review": "questions.admin.bulk_tasks.mark_for_review",
    "retire": "questions.admin.bulk_tasks.retire",
    "move_to_pool": "questions.admin.bulk_tasks.move_to_pool",
    "move_to_topic": "questions.admin.bulk_tasks.move_to_topic",
    "move_to_objective": "questions.admin.bulk_tasks.move_to_objective",
    "delete_unused": "questions.admin.bulk_tasks.delete_unused",
    "export": "questions.admin.export.write_file",
    "bank_report": "questions.admin.bank_report.compute",
    "load_bundled": "questions.admin.bundled.load",
    "doctor": "courseiva.site.admin.server.run_checks",
    "backup": "courseiva.site.admin.server.write_backup",
}

# Kind of mail -> function(key, outcome), told "sent", "delayed" or "undelivered" about each mail
# from `courseiva.mail.outbox.queue(message, kind=, key=)`.
MAIL_OBSERVERS = {
    "invitation": "exams.cohorts.invitations.record_outcome",
}

# function(request, email) -> bool: may this person sign up, on an invitation-only site?
# The email is None while the question is only whether to show the form.
SIGN_UP_ADMITTERS: list[str] = [
    "exams.cohorts.invitations.admits",
    "exams.access.codes.admits",
    "exams.access.grants.admits",
]

# Section of "Download my data" -> function(user), giving anything that JSON can hold.
PERSONAL_DATA: dict[str, str] = {
    "background_jobs": "courseiva.tasks.records.personal_data",
    "pages_accepted": "courseiva.site.terms.personal_data",
    "unsent_mail": "courseiva.mail.outbox.personal_data",
    "cohorts": "exams.cohorts.personal_data.collect",
    "access": "exams.access.grants.personal_data",
    "lms": "exams.lti.personal_data.collect",
    "voucher_decisions": "analytics.personal_data.voucher_decisions",
    "answers_revealed": "questions.catalog.reveals.personal_data",
    "study_notes_read": "questions.objectives.reading.personal_data",
    "attempts": "exams.practice.personal_data.attempts",
    "labs": "exams.labs.personal_data.collect",
    "bookmarks_and_notes": "exams.practice.personal_data.annotations",
    "question_reports": "exams.practice.personal_data.reports",
    "readiness": "analytics.personal_data.readiness",
    "study_plans": "analytics.personal_data.plans",
    "goal_and_reminders": "analytics.personal_data.preferences",
    "real_results": "analytics.personal_data.real_results",
}

# function(user) -> why the account cannot be deleted now, or "". The delete page shows it.
ACCOUNT_KEEPING_RULES: list[str] = ["exams.cohorts.personal_data.reason_to_keep"]

# function(user), called in the transaction that deletes an account. Raise InputError to refuse.
BEFORE_ACCOUNT_DELETION: list[str] = [
    "courseiva.mail.outbox.forget",
    "exams.lti.personal_data.forget",
    "exams.cohorts.personal_data.forget",
    "exams.access.grants.forget",
]

# function(user), which ends private links made before the owner of the email claimed the account.
ACCOUNT_CLAIMING_HOOKS = [
    "analytics.habits.preferences.close_feed",
    "exams.lti.personal_data.disconnect",
]

# Kind of work -> function(), giving how much of it is waiting. For metrics and `doctor`.
PENDING_WORK = {
    "mail": "courseiva.mail.outbox.count_waiting",
    "background_jobs": "courseiva.tasks.runner.count_unfinished",
    "lms_scores": "exams.lti.scores.count_waiting",
    "regrades": "exams.regrading.regrades.waiting",
    "readiness": "analytics.readiness.updates.waiting",
}

# function(person, exam) -> bool: does this give them access to a restricted exam just now?
ACCESS_RULES = ["exams.access.rules.has_access", "exams.access.rules.teaches"]

# function(learner, exam_id) -> ids of questions that this learner must not be served just now.
WITHHOLDING_RULES = [
    "exams.attempts.exposure.in_unrevealed_attempts",
    "exams.cohorts.held_questions.held_back_from",
]

# function(person, uses) -> bool: may this person see an image through one of these uses of it?
IMAGE_RULES = [
    "exams.attempts.exposure.has_been_shown",
    "exams.attempts.exposure.is_in_a_download",
    "exams.cohorts.access.is_in_a_class_review",
]

# function(version_ids) -> the newest correction of each version that has one.
ERRATA_SOURCES = ["exams.regrading.errata.errata"]

# function(old_version_id, new_version_id), which gives the new version the old one's correction.
ERRATA_CARRIERS = ["exams.regrading.errata.carry"]

# function(version_id, erratum), which gives a new version the other answers that its file accepts.
ERRATA_RECORDERS = ["exams.regrading.errata.also_accept"]

# function(learner, {question_id: when}), for answers that they revealed before signing in.
BACKDATING_HOOKS = ["exams.attempts.exposure.unmake_first_answers"]

# function(learner, answers) -> how many of these `FirstAnswer`s from public pages it saved.
PUBLIC_ANSWER_SAVERS = ["exams.practice.public_answers.save"]

# function(blueprint, {old_name: new_name}), for whatever refers to topics by name.
TOPIC_RENAMING_HOOKS = ["exams.assignments.bank_changes.rename_topics"]

# function(learner, exam_id) -> the id of the blueprint that they chose to study for, or None.
BLUEPRINT_CHOICE_RULES = ["analytics.planning.plans.planned_version"]

# function(learner, blueprint) -> sentences that they should read before they start a mock exam.
MOCK_CAUTION_RULES = ["analytics.planning.set_aside.spent_by_a_mock"]

# function(shelves) -> ids of unseen questions that are set aside for this learner's mock exams.
SET_ASIDE_RULES = ["analytics.planning.set_aside.saved_for_mocks"]

# function(exam_id, learner_ids) -> sentences on what else a regrade of their scores affects.
REGRADE_CONSEQUENCE_RULES = ["analytics.vouchers.flags.would_be_flagged"]

# function(request, exams) -> a `Section` of the authors' work queue, or None.
ADMIN_QUEUE_SECTIONS = [
    "questions.admin.queue.background_jobs",
    "questions.admin.exam_details.queue_section",
    "questions.admin.queue.open_reports",
    "analytics.admin.statistics.suspect_keys_section",
    "questions.admin.queue.doubtful",
    "questions.admin.queue.in_review",
    "questions.admin.queue.sent_back",
    "questions.admin.queue.overdue_reviews",
    "questions.admin.queue.left_out",
    "questions.admin.new_version.split_topics",
    "questions.admin.queue.short_topics",
    "questions.admin.objectives.short_objectives",
    "questions.admin.queue.drafts",
]

# function(request, object) -> the `Link`s to show on that object's admin page.
ADMIN_EXAM_LINKS = ["questions.admin.exams.exam_links", "questions.admin.objectives.exam_links"]
ADMIN_BLUEPRINT_LINKS = [
    "questions.admin.new_version.blueprint_links",
    "questions.admin.objectives.blueprint_links",
    "questions.admin.blueprints.report_links",
]
ADMIN_QUESTION_LINKS = [
    "questions.admin.reports.report_links",
    "exams.admin.corrections.question_links",
]
ADMIN_REPORT_LINKS = ["exams.admin.corrections.report_links"]

# function(request, object) -> a `Panel` to show on that object's admin page, or None.
ADMIN_EXAM_PANELS = [
    "exams.admin.grants.exam_panel",
    "exams.admin.reveals.exam_panel",
    "analytics.admin.statistics.exam_panel",
]
ADMIN_BLUEPRINT_PANELS: list[str] = []
ADMIN_QUESTION_PANELS = [
    "exams.admin.corrections.question_panel",
    "analytics.admin.statistics.question_panel",
]
ADMIN_REPORT_PANELS = ["analytics.admin.statistics.report_panel"]

# function(*, learner, author, instructor), which fills a new demo site.
DEMO_SEED = "analytics.demo.seed"
