"""The problems of an exported course or library, in its order and with sections as topics."""

import posixpath
import re
from functools import partial
from itertools import dropwhile
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.files.archives import Archive
from courseiva.translation import gettext
from questions.formats import safe_xml
from questions.formats.edx import olx
from questions.formats.findings import Doubt
from questions.formats.lms.collector import Reading

_PROBLEM = re.compile(r"(?:.*/)?problem/[^/]+(?:/(?:[^/]+/)*(?:block|definition))?\.xml")
_OUTLINE = re.compile(r"(?:[^/]+/){0,2}(?:course|library)\.xml")
_DRAFT = "drafts/problem/"
_LONGEST_INSTRUCTION = 300
_CONTAINERS = {"course", "library", "chapter", "sequential", "vertical", "library_content"}
_CONTAINERS |= {"problemset", "videosequence", "split_test", "conditional", "randomize", "itembank"}


def has_problems(archive: Archive) -> bool:
    return any(_PROBLEM.fullmatch(name) or _OUTLINE.fullmatch(name) for name in archive.names)


def read(archive: Archive, reading: Reading) -> None:
    course = _Course(archive, reading)
    for path in filter(_OUTLINE.fullmatch, archive.names):
        course.visit_file(path, posixpath.dirname(path), "", 0)
    for path in filter(_PROBLEM.fullmatch, archive.names):
        if _DRAFT in path and path.replace(_DRAFT, "problem/") in archive:
            message = gettext(
                "This unpublished draft was left out. Its published version was read."
            )
            reading.warn(path, message)
        else:
            course.visit_file(path, path.rpartition("problem/")[0], "", 0)
    if not (reading.questions or reading.skipped):
        reading.warn("file", gettext("The course has no problems in it."))


class _Course:
    def __init__(self, archive: Archive, reading: Reading) -> None:
        self.archive, self.reading = archive, reading
        self.seen: set[str] = set()
        self.below_text: set[str] = set()  # the names of problems that follow a text in their unit
        self.by_static_name = {_static_name(name): name for name in archive.names}

    def visit_file(self, path: str, folder: str, topic: str, depth: int) -> None:
        """One broken file does not cost the others, but an unsafe one refuses the archive."""
        if path in self.seen:
            return
        self.seen.add(path)
        warn = partial(self.reading.warn, path)
        try:
            root = safe_xml.parse(safe_xml.xml_text(self.archive.read(path), warn), warn)
        except safe_xml.UnsafeError:
            raise
        except InputError as error:
            self.reading.skip(path, str(error))
            return
        if _PROBLEM.fullmatch(path):
            root.set("url_name", path.rpartition("problem/")[2].split("/")[0].removesuffix(".xml"))
        self._visit(root, path, folder, topic, depth)

    def _visit(self, element: Element, path: str, folder: str, topic: str, depth: int) -> None:
        if element.tag != "problem" and element.tag not in _CONTAINERS:
            return
        limits.check_depth(depth)
        name = element.get("url_name", "")
        target = posixpath.join(folder, element.tag, f"{name.replace(':', '/')}.xml")
        if name and not len(element) and target != path:  # it only points to its own file
            self.visit_file(target, folder, topic, depth + 1)
        elif element.tag == "problem":
            find = partial(self._image, posixpath.dirname(path))
            doubts = self._doubts(name, path)
            olx.read_problem(
                element, self.reading, path=path, topic=topic, find=find, doubts=doubts
            )
        else:
            topic = element.get("display_name", topic) if element.tag == "chapter" else topic
            below = dropwhile(lambda child: not self._is_material(child, folder), element)
            self.below_text.update(filter(None, (child.get("url_name") for child in below)))
            for child in element:
                self._visit(child, path, folder, topic, depth + 1)

    def _doubts(self, name: str, path: str) -> tuple[str, ...]:
        if _DRAFT in path:
            return (Doubt("The problem was never published in its course."),)
        doubt = Doubt("The question may need the text above it in its unit, which was left out.")
        return (doubt,) if name in self.below_text else ()

    def _is_material(self, element: Element, folder: str) -> bool:
        """Whether it is an HTML component with more than a heading or a short instruction."""
        if element.tag != "html":
            return False
        name = element.get("filename") or element.get("url_name", "")
        path = posixpath.join(folder, "html", f"{name}.html")
        if path not in self.archive:
            return len(safe_xml.words_in(element)) > _LONGEST_INSTRUCTION
        page = self.archive.read(path)
        return b"<img" in page or len(page) > _LONGEST_INSTRUCTION

    def _image(self, beside: str, address: str) -> bytes | None:
        """A library keeps images beside each problem, and a course in one folder."""
        if "://" in address:
            return None
        own = posixpath.join(beside, address.lstrip("/"))
        path = own if own in self.archive else self.by_static_name.get(_static_name(address))
        return self.archive.read(path) if path else None


def _static_name(path: str) -> str:
    """Studio writes `_` in an address for a space or a slash in the file's name."""
    name = re.split(r"static/|block[@/]|/asset/", unquote(path.partition("?")[0]))[-1]
    return re.sub(r"[^\w.-]", "_", name)
