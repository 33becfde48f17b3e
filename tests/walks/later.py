"""What the walks' world lacks: an exam with every type of question, which a cohort has studied."""

from datetime import timedelta
from types import SimpleNamespace

from analytics.planning import plans
from analytics.readiness.updates import catch_up
from analytics.vouchers import decisions, results
from exams.assignments import releases, tries
from exams.cohorts import memberships
from questions import problem_reports
from questions.importing import uploaded_files
from tests.support import banks, cohorts, guides, labs, studying
from tests.support.practising import Practice
from tests.support.sitting import Sitting
from tests.walks import world as worlds

CODE = "200-301"
SHARES = (1, 0.9, 0.7, 0.4, 0.2)  # of the answers that each classmate gets correct
UPLOAD = "::1:: {a} {{={b} ~{c}}}\n\n::2:: {a} {{~{b} ~{c}}}\n\n::3:: {c} {{}}\n\n{b} {{=\n"


def _publish(typed):
    kinds = [*banks.every_type(), *(banks.question(n, n) for n in ("gaps", "grid", "hotspot"))]
    tasks = [labs.lab(f"lab{n}", stem=f"Do task {n}.") for n in range(3)]
    questions = [*kinds, *tasks, *guides.questions(each=15)]
    timing = {"length": 20, "labs": 1, "lab_percent": 20}
    blueprint = worlds.published(
        typed, questions=questions, topics=guides.topics(), code=CODE, **timing
    )
    return blueprint, studying.questions_of(blueprint)


def _practice(learner, exam, questions):
    """A session with one question of each type, every second one answered incorrectly."""
    practice = Practice.start(learner, slug=exam.slug, questions=",".join(map(str, questions)))
    for item in practice.attempt.items.select_related("version"):
        if item.version.type in ("single", "multiple", "ordering", "short", "numerical"):
            practice.answer(item.position, correctly=item.position % 2)
    return practice.attempt


def build(world, typed):
    """Return `world` with the new exam's things in place of the first exam's."""
    people = world.people
    learner, instructor = people["learner"], people["instructor"]
    blueprint, questions = _publish(typed)
    exam, every_type, plain = blueprint.exam, questions[:11], questions[13:]
    exam.authors.add(people["author"])
    cohort = cohorts.cohort_of(instructor, blueprint, name=typed("Summer"))
    world.cohort.organization.cohorts.add(cohort)
    member = memberships.join(cohort, learner)
    classmates = [cohorts.member_of(cohort, f"classmate{n}") for n in range(len(SHARES))]
    assignment = cohorts.assigned(
        cohort, title=typed("Final"), questions=every_type[:10], length=10, release_keys="by_hand"
    )
    for each, share in zip([member, *classmates], (0.8, *SHARES), strict=True):
        studying.sit(each.learner, blueprint, plain[::2], share=share, days_ago=9)
        studying.sit(each.learner, blueprint, plain[::3], share=share, days_ago=3)
        studying.hand_in(tries.start(assignment, each), share=share)
    released = learner.attempts.get(assignment=assignment)
    releases.release(assignment, keys=True, by=instructor)
    practice = _practice(learner, exam, every_type)
    finished = Sitting.start(learner, CODE)
    lab = finished.attempt.items.get(version__type="lab")
    labs.run_in(finished, lab.position, labs.GREET)
    finished.answer(1 if lab.position > 1 else 2, correctly=False)
    finished.submit()
    mock = Sitting.start(learner, CODE).attempt
    plans.save(learner, blueprint, exam_date=learner.today + timedelta(days=20), minutes=30)
    catch_up()

    reasons = {each.pk: typed("They asked.") for each in classmates}
    voucher, *_ = decisions.decide(
        cohort, 1, seen=[], chosen=[classmates[0].pk], reasons=reasons, by=instructor
    )
    results.record(classmates[0], sat=learner.today, passed=True, score=None, by=instructor)
    question = exam.questions.get(pk=every_type[0])
    problem_reports.report(learner, question.live, [], reason="key", comment=typed("Is it?"))
    problem_reports.close(question.live.reports.all(), reply=typed("Yes."), by=people["author"])
    upload = UPLOAD.format(a=typed("Which?"), b=typed("This"), c=typed("That")).encode()

    changed = {
        "exam": exam,
        "blueprint": blueprint,
        "objective": blueprint.topics.first().objectives.first(),
        "cohort": cohort,
        "member": member,
        "assignment": assignment,
        "decision": voucher.decision,
        "reserved": question,
        "mock": mock,
        "unreleased": released,
        "practice": practice,
        "upload": uploaded_files.keep([("bank.gift", upload)], owner=people["author"]),
        "finished": finished.attempt,
        "lab": lab,
        "every_type": every_type,
    }
    return SimpleNamespace(**vars(world) | changed)
