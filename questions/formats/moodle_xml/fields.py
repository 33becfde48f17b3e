"""The texts of a Moodle XML question, each with its format and its own files."""

from urllib.parse import unquote
from xml.etree.ElementTree import Element

from courseiva.translation import gettext
from questions.formats.lms import moodle
from questions.formats.markup import EMPTY, Draft, Text
from questions.formats.markup.attachments import from_base64
from questions.formats.safe_xml import words_in
from questions.records import Figure

PLUGIN_FILE = "@@PLUGINFILE@@"


class Fields:
    def __init__(self, draft: Draft, question: Element) -> None:
        self.draft = draft
        self._question = question
        stem = question.find("questiontext")
        self._format = "html" if stem is None else stem.get("format", "html")
        # Generators often put a file beside another field than the one that shows it.
        self._files = {file.get("name", ""): file for file in question.iter("file")}

    def text(self, field: Element | None) -> Text:
        if field is None:
            return EMPTY
        own = {file.get("path", "/") + file.get("name", ""): file for file in field.findall("file")}

        def find(address: str) -> bytes | None:
            if "://" in address:
                return None
            path = address.partition("?")[0].removeprefix(PLUGIN_FILE)
            for spelling in (unquote(path), path):
                file = own.get(spelling, self._files.get(spelling.rpartition("/")[2]))
                if file is not None:
                    return from_base64(words_in(file))
            return None

        text = field.find("text")
        if text is not None and len(text):  # HTML that was neither escaped nor put in CDATA
            return self.draft.element(text, find)
        return moodle.read_field(self.draft, typed(field), field.get("format", self._format), find)

    def read_old_image(self) -> None:
        """Before Moodle 2 a question had one image, in a field of its own."""
        address = words_in(self._question.find("image"))
        if not address:
            return
        packed = words_in(self._question.find("image_base64"))
        if not packed:
            self.draft.warn(
                gettext("The image %(name)s is not in the file. Add it to the question.")
                % {"name": f'"{address[:200]}"'}
            )
        elif name := self.draft.attachments.name_for(address, lambda _: from_base64(packed)):
            self.draft.figure = Figure(name=name)


def typed(field: Element | None) -> str:
    """The field's <text>, or the field itself where a hand-written file has none."""
    if field is None:
        return ""
    text = field.find("text")
    return (field.text or "").strip() if text is None else words_in(text)


def setting(question: Element, name: str, *, default: bool) -> bool:
    given = question.findall(name)
    return typed(given[-1]).lower() not in ("false", "0", "") if given else default
