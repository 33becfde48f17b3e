import base64

import pytest

from courseiva.errors import InputError
from questions.formats.markup import Draft, Row
from tests.questions.formats.lms_samples import png, told


@pytest.fixture
def draft():
    return Draft("line 1")


@pytest.mark.parametrize(
    "typed",
    [
        "<html>",
        "<p>",
        "<br>",
        "<class 'str'>",
        "List<String>",
        "kubectl logs <pod-name>",
        "a < b && c > d",
        "#include <stdio.h>",
        "What does the <br> tag do?",
        "<name>Ada</name>",
        "<!-- a comment -->",
        r"\\server\share",
    ],
)
def test_text_that_only_looks_like_html_stays_as_typed(draft, typed):
    assert draft.html(typed).plain == typed
    assert draft.either(typed).plain == typed


@pytest.mark.parametrize(
    ("html", "plain"),
    [
        ("<p>One<br></p>\n<p> two&nbsp;&amp; <span>three</span></p>", "One\n\ntwo & three"),
        ("<p>Run logs <pod-name> on 2 * 3 nodes</p>", "Run logs <pod-name> on 2 * 3 nodes"),
        ("<p>Use <code>a &lt; b</code>.</p>", "Use `a < b`."),
        ('<pre class="language-c">if (a)<br>  b();</pre>', "```c\nif (a)\n  b();\n```"),
        ("<p><br></p>", ""),
        ("<style>p {}</style><!-- note --><p>Word<o:p></o:p></p>", "Word"),
        ("<p>?a=1&copy=2</p>", "?a=1&copy=2"),
        ('<ol type="I"><li>one<li>two</ol>', "I. one\n\nII. two"),
    ],
)
def test_html_without_formatting_becomes_plain_text(draft, html, plain):
    assert draft.html(html).plain == plain


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<p>Which is <b>not </b>2 * _x_?</p>", r"Which is **not** 2 \* \_x\_?"),
        ("H<sub>2</sub>O", "H<sub>2</sub>O"),
        (r"<p>Solve \(a_1 &lt; b^*\)</p>", r"Solve \(a_1 < b^*\)"),
        ("<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>", "- a\n\n    - b\n\n- c"),
        ("<p><i>Rules</i><br>1. one<br># two</p>", "*Rules*\n1\\. one\n\\# two"),
        ('<a href="https://example.com/a (b)">link</a>', "[link](https://example.com/a%20%28b%29)"),
        ('<img data-equation-content="x<1" src="https://example.com/x">', r"\(x<1\)"),
        ("<math><mfrac><mn>1</mn><mn>3</mn></mfrac></math>", r"\(\frac{1}{3}\)"),
        ("<math><msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt></math>", r"\(\sqrt{x^{2}}\)"),
        (
            '<table><tr><th rowspan="2">a|b</th><th>c</th></tr><tr><td><p>d</p></td></tr></table>',
            "| a\\|b | c |\n| --- | --- |\n|  | d |",
        ),
    ],
)
def test_formatting_becomes_markdown(draft, html, markdown):
    assert draft.html(html) == (markdown, None)


def test_one_formatted_field_escapes_the_others_but_not_a_typed_answer(draft):
    rows = [Row(draft.plain("2 * 3")), Row("a*")]

    question = draft.question("single", draft.html("<b>Pick</b>"), rows)

    assert question.text_format == "markdown"
    assert [option.text for option in question.options] == [r"2 \* 3", "a*"]


def test_two_images_of_one_name_both_survive(draft):
    first = draft.html('<img src="a b.png" alt="Red">', lambda _: png("red"))
    second = draft.html('<img src="a b.png">', lambda _: png("blue"))

    question = draft.question("single", first, [Row(second)])

    assert (question.stem, question.options[0].text) == ("![Red](a-b.png)", "![](2-a-b.png)")
    assert [image.data for image in question.images] == [png("red"), png("blue")]


def test_an_image_in_its_own_address_is_kept(draft):
    text = draft.html(f'<img src="data:image/png;base64,{base64.b64encode(png()).decode()}">')

    assert text.markdown == "![](image.png)"
    assert draft.attachments.files[0].data == png()


@pytest.mark.parametrize(
    ("html", "warning"),
    [
        ('<img src="https://example.com/a.png">', "was not downloaded"),
        ('<img src="gone.png">', '"gone.png" is not in the file'),
        ('<img src="data:image/png;base64,AAAA">', "damaged"),
        ('<p>Listen<audio src="a.mp3"></audio></p>', "<audio>"),
        ("<p>a<script>alert(1)</script></p>", "<script>"),
        ('<p>a<span style="display: none">key</span></p>', "Hidden text"),
    ],
)
def test_what_is_left_out_is_reported(draft, html, warning):
    draft.html(html)

    assert warning in told(draft.warnings)
    assert not draft.attachments.files


def test_another_tools_markdown_has_its_html_converted_outside_code(draft):
    text = draft.markdown("**a** &lt; <i>b</i> and `<i>&lt;</i>`")

    assert text.markdown == "**a** < *b* and `<i>&lt;</i>`"


def test_deep_nesting_is_refused(draft):
    with pytest.raises(InputError, match="nested more than"):
        draft.html("<div>" * 500 + "x" + "</div>" * 500)
