"""The source has no text, date or style that only suits English. It covers what no walk reaches."""

import ast
import re
from html.parser import HTMLParser

import pytest
from django.template.base import Lexer, TokenType

from tests.support.sites import REPOSITORY

PACKAGES = ("courseiva", "questions", "exams", "analytics")
# Only commands use these, and commands print English.
FOR_COMMANDS = ("/management/", "/server/", "/history_files/", "/db/maintenance.py")
FOR_COMMANDS += ("/operations/backup", "/operations/restore.py")
WORD = re.compile(r"[A-Za-z]{2}")
ATTRIBUTE = re.compile(r'[\w-]+="[^"]*"')  # some parts are included inside a tag
SPOKEN = {"aria-label", "aria-description", "aria-valuetext", "title", "alt", "placeholder"}
NOT_PROSE = {"script", "style", "code", "pre", "kbd", "samp"}
VOID = {"input", "img", "meta", "link", "br", "hr"}
CLASS_BLOCKS = {"block width", "block bodyclass", "block coltype"}  # they hold class names
IN_A_TAG = re.compile(
    r"""\|pluralize
    | \|(?:date|time):(["'])(?!(?:\w+_FORMAT|\w|Y-m-d)\1).*?\1  # one part alone has no order
    | (?<=[=:])(["'])[A-Z][a-z]+\b[^"']*\2  # text as an argument
    """,
    re.VERBOSE,
)
PHYSICAL = re.compile(
    r"(?<![\w-])(?:(?:margin|padding|border|scroll-\w+)-(?:\w+-)?)?(?:left|right)[\w-]*\s*:[^;{]*;"
    r"|(?:text-align|float|clear)\s*:\s*(?:left|right)"
)
FOUR_SIDES = re.compile(r"(?<![\w-])(?:margin|padding|inset|border-width):((?: [^\s;]+){4});")
# A function that shows text, and the place of that argument.
SHOWS_TEXT = {
    **dict.fromkeys(("InputError", "LimitError", "Conflict", "ValidationError"), 0),
    **dict.fromkeys((f"messages.{how}" for how in ("success", "info", "warning", "error")), 1),
    **dict.fromkeys(("notify", "message_user", "add_error", "HttpError"), 1),
    "audit.record": 2,
    "log.record": 3,
}


class Prose(HTMLParser):
    """Collects what a reader would be shown."""

    def __init__(self):
        super().__init__()
        self.texts, self.within = [], None

    def handle_starttag(self, tag, attrs):
        if ("translate", "no") not in attrs:
            self.texts += [value or "" for name, value in attrs if name in SPOKEN]
        if tag in NOT_PROSE or (("translate", "no") in attrs and tag not in VOID):
            self.within = self.within or tag

    def handle_endtag(self, tag):
        self.within = None if tag == self.within else self.within

    def handle_data(self, data):
        self.texts += [] if self.within else [data]


def template_faults(source):
    markup, until = [], None
    for token in Lexer(source).tokenize():
        name = token.contents.partition(" ")[0] if token.token_type == TokenType.BLOCK else ""
        if token.token_type in (TokenType.BLOCK, TokenType.VAR):
            yield from (match[0] for match in IN_A_TAG.finditer(token.contents))
        if until:
            until = None if name == until else until
        elif name in ("blocktranslate", "comment") or token.contents in CLASS_BLOCKS:
            until = f"end{name}"
        else:
            markup.append(token.contents if token.token_type == TokenType.TEXT else " ")
    prose = Prose()
    prose.feed("".join(markup))
    prose.close()
    texts = (" ".join(text.split()) for text in prose.texts)
    yield from (text for text in texts if WORD.search(ATTRIBUTE.sub("", text)))


def style_faults(source):
    source = re.sub(r"/\*.*?\*/", "", source, flags=re.DOTALL)
    yield from PHYSICAL.findall(source)
    without_spaces = re.sub(r"\((?:[^()]|\([^()]*\))*\)", lambda m: m[0].replace(" ", ""), source)
    for match in FOUR_SIDES.finditer(without_spaces):
        _top, right, _bottom, left = match[1].split()
        if left != right:
            yield match[0]


def is_literal(node):
    match node:
        case ast.Constant(str(text)):
            return bool(WORD.search(text))
        case ast.JoinedStr(parts) | ast.List(parts) | ast.Dict(_, parts) | ast.BoolOp(_, parts):
            return any(map(is_literal, parts))
        case ast.BinOp(left, ast.Mod()) | ast.Call(ast.Attribute(left, "format")):
            return is_literal(left)
        case ast.BinOp(one, _, other) | ast.IfExp(_, one, other):
            return is_literal(one) or is_literal(other)
    return False


def python_faults(source):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            owner = getattr(getattr(call.func, "value", None), "id", None)
            place = SHOWS_TEXT.get(f"{owner}.{name}", SHOWS_TEXT.get(name))
            if place is not None and any(map(is_literal, call.args[place : place + 1])):
                yield f"line {call.lineno}: {ast.unparse(call.args[place])}"


def faults_in(find, *patterns):
    paths = [path for pattern in patterns for path in sorted(REPOSITORY.glob(pattern))]
    assert paths
    names = (path.relative_to(REPOSITORY).as_posix() for path in paths)
    return "\n".join(
        f"{name}: {fault}"
        for name in names
        if not any(part in name for part in FOR_COMMANDS)
        for fault in find((REPOSITORY / name).read_text())
    )


def test_templates_mark_their_text_and_use_named_date_formats():
    faults = faults_in(template_faults, "templates/**/*.html", "templates/**/*.txt")
    assert not faults, faults


def test_styles_do_not_name_left_or_right():
    faults = faults_in(style_faults, "static/**/*.css")
    assert not faults, faults


def test_errors_messages_notices_and_log_entries_are_marked():
    faults = faults_in(python_faults, *(f"{package}/**/*.py" for package in PACKAGES))
    assert not faults, faults


@pytest.mark.parametrize(
    ("find", "faulty", "sound"),
    [
        (template_faults, "<p>Save</p>", '<p>{% translate "Save" %}</p>'),
        (
            template_faults,
            "{{ n }} left",
            "{% blocktranslate %}{{ n }} left{% endblocktranslate %}",
        ),
        (template_faults, '<img alt="A map">', "<img alt=\"{% translate 'A map' %}\">"),
        (template_faults, "<code>ls</code> lists", '<code>ls</code> <b translate="no">GIFT</b>'),
        (template_faults, '{% include "a" with b="Save" %}', '{% include "a" with b=_("Save") %}'),
        (template_faults, "{{ n|pluralize }}", "{{ n }}"),
        (template_faults, '{{ day|date:"j M" }}', '{{ day|date:"MONTH_DAY_FORMAT" }}'),
        (style_faults, "a { margin-left: 0; }", "a { margin-inline-start: 0; }"),
        (style_faults, "a { right: 0; }", ".right:hover { color: var(--right); }"),
        (style_faults, "a { text-align: left; }", "a { text-align: start; }"),
        (style_faults, "a { padding: 0 0 0 calc(1px + 1em); }", "a { padding: 0 1em 2em 1em; }"),
        (python_faults, 'InputError(f"No {x}")', 'InputError(f"{path}: {error}")'),
        (python_faults, 'forms.ValidationError({"a": "No"})', 'ValidationError({"a": _("No")})'),
        (python_faults, 'messages.info(r, "No %s" % x)', 'messages.info(r, _("No %s") % x)'),
        (python_faults, 'audit.record(a, "b.c", "Done")', 'audit.record(a, "b.c", phrase("Done"))'),
    ],
)
def test_a_planted_fault_is_found(find, faulty, sound):
    assert (len(list(find(faulty))), list(find(sound))) == (1, [])
