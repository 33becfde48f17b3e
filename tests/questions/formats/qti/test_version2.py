import re
from decimal import Decimal

import pytest

from questions.formats import read_bank
from tests.questions.formats.lms_samples import keys, png, rationales, texts, told, zipped


def item(body, *right, cardinality="single", base="identifier", more="", name="i1"):
    values = "".join(f"<value>{value}</value>" for value in right)
    return f"""<assessmentItem identifier="{name}">
        <responseDeclaration identifier="R" cardinality="{cardinality}" baseType="{base}">
        <correctResponse>{values}</correctResponse></responseDeclaration>
        <itemBody>{body}</itemBody>{more}</assessmentItem>"""


def one(text):
    (question,) = read_bank(text.encode()).questions
    return question


OPTIONS = """<simpleChoice identifier="a">A<feedbackInline identifier="a">Too few.</feedbackInline>
    </simpleChoice><simpleChoice identifier="b" fixed="true">B</simpleChoice>"""
BODY = f"""<p>Look.</p><rubricBlock view="scorer">Accept B.</rubricBlock>
    <choiceInteraction responseIdentifier="R" shuffle="true"><prompt>Which?</prompt>{OPTIONS}
    </choiceInteraction>"""
RULES = """<responseProcessing><responseCondition><responseIf>
    <match><variable identifier="R"/><correct identifier="R"/></match>
    <setOutcomeValue identifier="F"><baseValue>f1</baseValue></setOutcomeValue>
    </responseIf></responseCondition></responseProcessing>
    <modalFeedback identifier="f1">Two are needed.</modalFeedback>"""
CHOICE = item(BODY, "b", more=RULES)


def as_version_3(text):
    def hyphenated(name):
        return re.sub("[A-Z]", lambda letter: f"-{letter[0].lower()}", name[0])

    text = re.sub(r"(?<=[</ ])[a-z]+[A-Z]\w+", hyphenated, text)
    return re.sub(r"<(/?)(?!p>)(?=\w)", r"<\1qti-", text)


@pytest.mark.parametrize("text", [CHOICE, as_version_3(CHOICE)])
def test_feedback_is_lifted_out_of_the_stem_and_the_options(text):
    question = one(text)

    assert (question.stem, texts(question), keys(question)) == (
        "Look.\n\nWhich?",
        ["A", "B"],
        ["B"],
    )
    assert (rationales(question), question.explanation) == (
        ["Too few.", "Two are needed."],
        "Accept B.",
    )
    assert [option.pinned for option in question.options] == [False, True]


def test_a_mapping_gives_the_key_when_nothing_else_does():
    mapping = '<mapping><mapEntry mapKey="a" mappedValue="1"/></mapping>'

    question = one(
        item(BODY, cardinality="multiple").replace(
            "<correctResponse>", mapping + "<correctResponse>"
        )
    )

    assert (question.type, keys(question)) == ("multiple", ["A"])


def test_steps_come_in_the_keys_order():
    body = BODY.replace("choiceInteraction", "orderInteraction")

    assert texts(one(item(body, "b", "a", cardinality="ordered"))) == ["B", "A"]


@pytest.mark.parametrize(
    ("key", "pairs"),
    [
        (["a y", "b x"], [("a", "y"), ("b", "x"), ("", "z")]),
        (["a x", "a y", "b z"], [("x", "a"), ("y", "a"), ("z", "b")]),
    ],
)
def test_pairs_run_in_the_direction_that_has_one_match_each(key, pairs):
    sets = "".join(
        "<simpleMatchSet>"
        + "".join(
            f'<simpleAssociableChoice identifier="{n}">{n}</simpleAssociableChoice>' for n in names
        )
        + "</simpleMatchSet>"
        for names in ("ab", "xyz")
    )

    question = one(item(f"Match.<matchInteraction>{sets}</matchInteraction>", *key))

    assert [(each.text, each.match) for each in question.options] == pairs


def test_a_number_in_a_sentence():
    rules = (
        '<responseProcessing><equal toleranceMode="relative" tolerance="10"/></responseProcessing>'
    )

    question = one(
        item("<p>It takes <textEntryInteraction/> ms.</p>", "20", base="float", more=rules)
    )

    assert (question.type, question.stem) == ("numerical", "It takes _____ ms.")
    assert question.options[0].tolerance == Decimal(2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (item("<extendedTextInteraction/>"), "essay"),
        (item(BODY + BODY, "a"), "several parts"),
        (item(BODY + "<printedVariable/>", "a", more="<templateDeclaration/>"), "Template"),
        (item("<textEntryInteraction/>"), "No answer is marked"),
    ],
)
def test_a_bad_item_is_reported(text, cause):
    assert cause in told(read_bank(text.encode()).skipped)


def test_a_package_follows_its_test_and_reports_broken_and_missing_items():
    sections = "".join(
        f'<assessmentSection title="{title}"><assessmentItemRef href="items/{name}.xml"/>'
        "</assessmentSection>"
        for name, title in (("b", "Routing"), ("a", "Switching"))
    )
    files = {
        "imsmanifest.xml": '<manifest><resource type="imsqti_item" href="gone.xml"/></manifest>',
        "test.xml": f"<assessmentTest>{sections}</assessmentTest>",
        "items/a.xml": item(f'<object type="image/png" data="../map.png"/>{BODY}', "a", name="a"),
        "items/b.xml": item(BODY, "a", name="b"),
        "items/c.xml": CHOICE[:200],
        "map.png": png(),
    }

    bank = read_bank(zipped(files))

    assert [(each.id, each.topic) for each in bank.questions] == [
        ("b", "Routing"),
        ("a", "Switching"),
    ]
    assert bank.questions[1].images[0].data == png()
    assert [note.where for note in bank.skipped] == ["gone.xml", "items/c.xml"]


def compared(value, how="match", variable="R"):
    given = f'<baseValue baseType="identifier">{value}</baseValue>'
    return f'<{how}><variable identifier="{variable}"/>{given}</{how}>'


def when(test, outcome="SCORE", value="<baseValue>1</baseValue>"):
    setting = f'<setOutcomeValue identifier="{outcome}">{value}</setOutcomeValue>'
    return f"<responseCondition><responseIf>{test}{setting}</responseIf></responseCondition>"


ENTRY = "Which? <textEntryInteraction/>"
PLAIN = BODY.replace("Too few.", "").replace("Accept B.", "")


def test_answers_that_only_the_rules_accept_are_kept():
    points = """<templateDeclaration identifier="EACH">
        <defaultValue><value>2</value></defaultValue></templateDeclaration>"""
    either = f"<or>{compared('grey', 'stringMatch')}{compared('gray', 'stringMatch')}</or>"
    rules = when(either, value='<sum><variable identifier="EACH"/></sum>') + when(compared("ash"))

    question = one(item(ENTRY, "grey", base="string", more=points + rules))

    assert (texts(question), keys(question)) == (["grey", "gray", "ash"], ["grey", "gray"])


def test_a_text_box_that_rules_score_is_a_short_answer():
    rules = when(compared("ssh", "stringMatch"), "QUE_SCORE")

    question = one(item("Which? <extendedTextInteraction/>", base="string", more=rules))

    assert (question.type, keys(question)) == ("short", ["ssh"])


@pytest.mark.parametrize(
    "rules",
    [
        when(f"<and>{compared(9, 'gte')}{compared(12, 'lte')}</and>"),
        '<equal toleranceMode="absolute" tolerance="0 3"/>',
    ],
)
def test_a_range_is_kept_though_the_declared_number_is_one_of_its_ends(rules):
    (answer,) = one(item(ENTRY, "9", base="float", more=rules)).options

    assert (answer.text, answer.tolerance) == ("10.5", Decimal("1.5"))


def test_feedback_follows_a_flag_that_an_earlier_rule_set():
    more = "".join(
        when(compared(flag, variable="FLAG"), "F", f"<baseValue>{name}</baseValue>")
        + f'<modalFeedback identifier="{name}">{text}</modalFeedback>'
        for flag, name, text in (("correct", "f1", "Two it is."), ("incorrect", "f2", "Count."))
    )

    question = one(item(PLAIN, "b", more=more))

    assert (rationales(question), question.explanation) == (["Count.", "Two it is."], "")


def test_feedback_is_placed_by_its_name():
    more = "".join(
        f'<modalFeedback identifier="fb_{name}">On {name}.</modalFeedback>'
        for name in ("wrong", "correct", "partially_correct", "unanswered")
    )

    bank = read_bank(item(PLAIN, "b", more=more).encode())

    assert rationales(bank.questions[0]) == ["On wrong.", "On correct."]
    assert (bank.questions[0].explanation, "partly correct" in told(bank.warnings)) == ("", True)


def test_words_to_pick_in_a_text_become_options():
    body = """<hottextInteraction><prompt>Find the slip.</prompt><p><hottext identifier="a">SSH
        </hottext>uses <hottext identifier="b">UDP</hottext>.</p></hottextInteraction>"""

    question = one(item(body, "b"))

    assert question.stem == "Find the slip.\n\n*SSH* uses *UDP*."
    assert (texts(question), keys(question)) == (["SSH", "UDP"], ["UDP"])
    assert "repeat" in told(read_bank(item(body.replace("UDP", "SSH"), "b").encode()).skipped)


@pytest.mark.parametrize("latex", [r"\[x^2\]", "$x^2$", "x^2"])
def test_a_formulas_own_latex_gets_one_pair_of_marks(latex):
    note = f'<annotation encoding="LaTeX">{latex}</annotation>'

    question = one(item(f"<math><semantics><mi>x</mi>{note}</semantics></math>{PLAIN}", "b"))

    assert question.stem.startswith("\\(x^2\\)\n")
