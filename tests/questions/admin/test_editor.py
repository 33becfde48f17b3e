from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questions import records
from questions.authoring import edits
from questions.blueprints.question_cache import stock_of
from questions.models import Blueprint, Question, Version
from tests.exams.test_races import at_once
from tests.questions.admin.pages import Form, editor, stored, url
from tests.support import banks
from tests.support.sitting import Sitting, client_of

TWO_OPTIONS = {"options-0-text": "TCP", "options-0-correct": "on", "options-1-text": "UDP"}


def picture(name="map.png", colour="teal"):
    return SimpleUploadedFile(name, banks.png(colour))


@pytest.mark.both_databases
def test_an_author_adds_and_publishes_a_question(client, blueprint, author):
    fields = TWO_OPTIONS | {f"topic_{blueprint.pk}": blueprint.topics.last().pk}

    shown = Form(client, url("question_add")).press(
        "_publish",
        fields,
        stem="    indented\r\nWhich resends?",
        sources="RFC 9293 https://example.com/tcp\r\nA book",
    )

    question = Question.objects.latest("pk")
    assert "Learners now get version 1" in shown.text
    assert question.stem == "    indented\nWhich resends?"
    assert [option.text for option in question.options.all()] == ["TCP", "UDP"]
    assert question.references == [
        {"title": "RFC 9293", "url": "https://example.com/tcp"},
        {"title": "A book", "url": ""},
    ]
    assert question.live.published_by == author
    assert stock_of(Blueprint.objects.get()).entries[question.pk].topic == "Routing"


def test_saving_any_type_untouched_makes_no_version(client, author):
    files = [records.ImageFile(name="a.png", data=banks.png())]
    extras = {"image": records.Figure(name="a.png", alt="A"), "images": files, "stem": "\n a\nb "}
    references = [records.Reference(title="Notes", url="ftp://example.com")]
    questions = banks.every_type(references=references, reviewed_on="2026-01-02", **extras)
    banks.published(questions=questions).exam.authors.add(author)

    for question in questions:
        assert "Learners now get version 1" in editor(client, question.id).press("_publish").text

    assert Version.objects.count() == len(questions)


def test_errors_stop_publishing_but_the_draft_is_kept(client, blueprint):
    shown = editor(client, "q1").press("_publish", {"options-0-correct": None})

    assert "Saved, but not published" in shown.text
    assert "It has no answer key" in shown.text
    assert (stored("q1").status, stored("q1").live.number) == ("draft", 1)


def test_a_typo_fixed_during_a_mock_leaves_that_mock_alone(client, blueprint, learner):
    sitting = Sitting.start(learner)

    editor(client, "q1").press("_publish", stem="Mended")

    assert stored("q1").live.number == 2
    assert "Mended" not in str(sitting.read())


def test_a_new_key_comes_with_a_word_about_past_results(client, blueprint):
    new_key = {"options-0-correct": None, "options-1-correct": "on"}

    assert (
        "The answer key has changed" not in editor(client, "q1").press("_publish", stem="New").text
    )
    assert "The answer key has changed" in editor(client, "q1").press("_publish", new_key).text


@pytest.mark.postgresql_only
@pytest.mark.django_db(transaction=True)
def test_of_saves_at_the_same_moment_one_wins_and_the_rest_are_refused(blueprint, author):
    forms = [editor(client_of(author), "q1") for _ in range(4)]

    replies = at_once(*(partial(f.send, "_publish", stem=str(n)) for n, f in enumerate(forms)))

    statuses = [reply.status_code for reply in replies]
    assert sorted(statuses) == [200, 409, 409, 409]
    assert stored("q1").live.source["stem"] == str(statuses.index(200))


def test_options_keep_their_keys_when_moved_reworded_and_removed(client, blueprint):
    first, second, _, fourth = stored("q1").options.values_list("key", flat=True)

    editor(client, "q1").press(
        fields={
            "options-0-ORDER": 1,
            "options-1-ORDER": 0,
            "options-1-text": "Reworded",
            "options-2-DELETE": "on",
            "options-TOTAL_FORMS": 5,
            "options-4-text": "New",
            "options-4-key": first,
        }
    )

    *kept, new = stored("q1").options.values_list("key", flat=True)
    assert kept == [second, first, fourth]
    assert new not in kept


def test_rewording_an_option_prompts_a_look_at_its_rationale(client, blueprint):
    hint = "Option 2 was changed, but its rationale was not"

    assert hint in editor(client, "q2").press("_publish", {"options-1-text": "Other"}).text
    assert editor(client, "q1").press(fields={"options-1-text": "Other"}).text.count(hint) == 1
    assert hint in editor(client, "q1").text
    assert hint not in editor(client, "q1").press(fields={"options-1-rationale": "Anew."}).text


def test_changing_the_type_clears_what_it_does_not_use(client, author):
    banks.published(questions=[banks.question("m", "matching")]).exam.authors.add(author)

    editor(client, "m").press(type="ordering")

    assert {option.match for option in stored("m").options.all()} == {""}


def test_filing_applies_at_once_and_undoing_an_edit_leaves_it_published(client, blueprint):
    stem = stored("q1").stem

    editor(client, "q1").press(pool="reserved")
    assert stored("q1").status == "published"
    assert stock_of(Blueprint.objects.get()).entries[stored("q1").pk].pool == "reserved"

    editor(client, "q1").press(stem="Other")
    assert stored("q1").status == "draft"
    editor(client, "q1").press(stem=stem)
    assert stored("q1").status == "published"


@pytest.mark.both_databases
def test_a_stale_form_is_refused_and_keeps_what_was_typed(client, blueprint):
    slow = editor(client, "q1")
    editor(client, "q1").press(stem="Theirs")

    refused = slow.press("_preview", explanation="Mine", upload=picture()).press("_publish")

    assert refused.response.status_code == 409
    assert b"<del>Theirs</del>" in refused.response.content
    assert (stored("q1").stem, stored("q1").live.number) == ("Theirs", 1)
    refused.press()
    assert (stored("q1").explanation, stored("q1").figure_name) == ("Mine", "map.png")


def test_an_open_form_does_not_undo_a_retirement(client, blueprint):
    slow = editor(client, "q1")
    editor(client, "q1").press("_retire")

    assert "now retired" in slow.press("_publish").text
    assert stored("q1").live is None


def test_a_preview_shows_unsaved_edits_and_saves_nothing(client, blueprint):
    before = edits.stored_draft(stored("q1")).record

    shown = editor(client, "q1").press(
        "_preview", stem="Is `ls` <b>here</b>?", upload=picture(), figure_alt="A map"
    )

    page = shown.response.text
    assert "<code>ls</code> &lt;b&gt;here&lt;/b&gt;?" in page
    assert '<p class="figure"><img src="data:image/png;base64,' in page
    assert edits.stored_draft(stored("q1")).record == before


def test_images_are_replaced_placed_in_markdown_and_removed(client, blueprint):
    form = editor(client, "q1").press(upload=picture("one.png"))
    form = form.press(upload=picture("two.png", "red"))
    form = form.press(upload=picture("in.png"), text_format="markdown", stem="![A](in.png)")
    assert (stored("q1").figure_name, set(stored("q1").images)) == (
        "two.png",
        {"two.png", "in.png"},
    )

    form.press(detach="two.png")
    assert (stored("q1").figure_name, set(stored("q1").images)) == ("", {"in.png"})


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"upload": SimpleUploadedFile("a.png", b"no image")}, "The image is damaged"),
        ({"ref": "q2"}, "Another question in this exam has this ID"),
        ({"options-0-tolerance": "nan"}, "Enter a number"),
        ({"options-0-text": "a\0b"}, "Null characters"),
        ({"options-TOTAL_FORMS": "many"}, "Nothing was saved"),
    ],
)
def test_bad_input_is_named_and_the_typing_kept(client, blueprint, fields, message):
    shown = editor(client, "q1").press(fields=fields, stem="Typed")

    assert message in shown.text
    assert shown["stem"] == "Typed"
    assert stored("q1").edition == 0


def test_a_near_duplicate_and_a_missing_topic_are_warned_of(client, blueprint):
    stem = "Which transport protocol resends the segments that were lost on the way?"
    for ref in ("one", "two"):
        shown = Form(client, url("question_add")).press(fields=TWO_OPTIONS, stem=stem, ref=ref)

    assert "It is nearly the same as one." in shown.text
    assert "It has no topic" in shown.text
