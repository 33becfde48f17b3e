from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from courseiva.errors import InputError
from exams.attempts import creation, submission
from questions.blueprints.weights import apportion
from questions.formats.folders import read_all
from questions.importing.bundled import bundled_banks, load_bundled
from questions.lint.guessability import by_size
from questions.lint.report import lint

SIZES = {"NCA-AIIO": 200, "NCP-AIO": 309, "NCP-GENL": 352}
every_bank = pytest.mark.parametrize("code", SIZES)


@cache
def bank_of(code):
    """Without the labs, which have their own tests, and the retired questions."""
    bank = read_all([bundled_banks()[code]])
    kept = [q for q in bank.questions if not q.retired and q.type != "lab"]
    return bank.model_copy(update={"questions": kept})


def weights_of(code):
    return {topic.name: Fraction(topic.weight) for topic in bank_of(code).exam.topics}


def share(code, holds):
    return sum(map(holds, bank_of(code).questions)) / SIZES[code]


def test_there_are_three_banks_of_the_stated_sizes():
    assert {code: len(bank_of(code).questions) for code in bundled_banks()} == SIZES
    with pytest.raises(InputError, match="Choose from NCA-AIIO, NCP-AIO, NCP-GENL"):
        load_bundled("CCNA")


@every_bank
def test_lint_finds_nothing_and_the_options_give_nothing_away(code):
    report = lint(bank_of(code))

    scores = {strategy.name: strategy.score for strategy in report.guessing.strategies}
    assert report.findings == bank_of(code).warnings == ()
    assert not report.guessable
    assert max(scores.values()) <= 0.31


def test_a_numeric_key_is_at_an_end_about_as_often_as_in_the_middle():
    singles = (q for code in SIZES for q in bank_of(code).questions if q.type == "single")
    at_an_end = [sizes[0].correct or sizes[-1].correct for q in singles if (sizes := by_size(q))]

    assert 0.4 <= sum(at_an_end) / len(at_an_end) <= 0.62


@every_bank
def test_every_objective_has_a_note_and_three_questions(code):
    bank = bank_of(code)
    objectives = {(t.name, each.code): each for t in bank.exam.topics for each in t.objectives}
    counts = Counter((question.topic, question.objective) for question in bank.questions)

    assert counts.keys() == objectives.keys()
    assert min(counts.values()) >= 3
    for objective in objectives.values():
        assert 280 <= len(objective.note.split()) <= 700, objective.code
        assert objective.references
        assert objective.note.endswith("*Model-written; not reviewed by a subject expert.*")


@every_bank
def test_most_questions_cite_a_page_and_some_show_an_exhibit(code):
    multiple = [q for q in bank_of(code).questions if q.type == "multiple"]
    shapes = Counter((sum(o.correct for o in q.options), len(q.options)) for q in multiple)

    assert share(code, lambda q: any(each.url for each in q.references)) >= 0.6
    assert share(code, lambda q: bool(q.image) or "```" in q.stem) >= 0.1
    assert len(shapes) >= 4


@every_bank
def test_the_questions_are_spread_by_weight_pool_type_and_difficulty(code):
    questions = bank_of(code).questions

    assert Counter(q.topic for q in questions) == apportion(SIZES[code], weights_of(code))
    assert 0.17 <= share(code, lambda q: q.pool == "public") <= 0.23
    assert 0.12 <= share(code, lambda q: q.type == "multiple") <= 0.18
    assert {q.type for q in questions} >= {"single", "ordering", "matching", "numerical"}
    assert {q.difficulty for q in questions} == {"easy", "medium", "hard"}
    assert sum(bool(q.case) for q in questions) >= 2
    assert all(q.explanation and q.trap for q in questions)


@every_bank
def test_the_byline_is_truthful(code):
    exam, questions = bank_of(code).exam, bank_of(code).questions

    bylines = {(q.author, q.author_credentials, q.reviewer, q.reviewed_on) for q in questions}
    assert bylines == {("Model-written; not reviewed by a subject expert", "", "", None)}
    assert "not affiliated with NVIDIA" in exam.description
    assert "third-party" in exam.source
    assert exam.pass_is_target


@pytest.mark.parametrize(
    ("code", "length", "mocks", "on_its_page"),
    [
        ("NCA-AIIO", 50, 4, "Multi-GPU computing and scaling"),
        ("NCP-AIO", 30, 3, "50% of the score"),
        ("NCP-GENL", 60, 5, "5 full mock exams with no repeats"),
    ],
)
def test_a_learner_gets_full_mocks_to_the_blueprint_without_repeats(
    client, learner, code, length, mocks, on_its_page
):
    exam = load_bundled(code)
    blueprint, asked = exam.blueprints.get(), set()

    for _ in range(mocks):
        attempt, _ = creation.start_exam(learner, blueprint)
        submission.submit(attempt.pk, learner)
        questions = attempt.items.exclude(version__type="lab")
        assert Counter(i.topic for i in questions) == apportion(length, weights_of(code))
        asked.update(attempt.items.values_list("question", flat=True))

    assert len(asked) == (length + 3 * (code == "NCP-AIO")) * mocks
    assert exam.questions.filter(live__isnull=False).exclude(type="lab").count() == SIZES[code]
    page = client.get(exam.get_absolute_url()).text
    assert on_its_page in page
    assert "This site chose the target score" in page
    assert "target" not in blueprint.source  # which the same page shows
