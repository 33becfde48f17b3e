"""Whether bytes are an image that is safe to store and show."""

import io
import re
import warnings
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from PIL import Image

from courseiva.errors import InputError
from courseiva.files import limits
from courseiva.translation import gettext, gettext_lazy

EXTENSIONS = {
    "image/png": "png",
    "image/jpeg": "jpg",
    "image/gif": "gif",
    "image/webp": "webp",
    "image/svg+xml": "svg",
}
# An SVG that is opened on its own is a document, and must not act as one of our pages.
POLICY = {
    "default-src": ["'none'"],
    "style-src": ["'unsafe-inline'"],
    "img-src": ["data:"],
    "sandbox": True,
}
_UNKNOWN = gettext_lazy("The image is damaged, or is not a PNG, JPEG, GIF, WebP or SVG.")

_ACTIVE_ELEMENTS = {"script", "iframe", "embed", "object", "handler", "listener"}
_SCRIPT_ADDRESS = re.compile(r"(?:^|;)(?:javascript:|vbscript:|data:text/html)", re.IGNORECASE)
_LENGTH = re.compile(r"(\d{1,6}(?:\.\d+)?)(px|pt|pc|mm|cm|in)?")
_PIXELS_PER = {
    None: 1,
    "px": 1,
    "pt": 96 / 72,
    "pc": 16,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
    "in": 96,
}
_BROWSER_DEFAULT = (300, 150)
_EXIF_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


class ImageInfo(NamedTuple):
    media_type: str
    width: int
    height: int


def inspect_image(data: bytes) -> ImageInfo:
    """What the image is, judged by its content. Raises InputError unless it is sound."""
    if len(data) > limits.MAX_IMAGE_BYTES:
        limit = limits.megabytes(limits.MAX_IMAGE_BYTES)
        raise InputError(gettext("The image is over the limit of %(limit)s.") % {"limit": limit})
    if data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return _inspect_svg(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _inspect_bitmap(data)
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError(str(_UNKNOWN)) from error


def _too_many_pixels() -> InputError:
    message = gettext("The image has more than %(limit)s million pixels.")
    return InputError(message % {"limit": limits.MAX_IMAGE_PIXELS // 10**6})


def _inspect_bitmap(data: bytes) -> ImageInfo:
    with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
        width, height = image.size
        if width * height > limits.MAX_IMAGE_PIXELS:
            raise _too_many_pixels()
        image.load()  # only decoding finds a cut-off file
        if image.getexif().get(_EXIF_ORIENTATION) in _ON_ITS_SIDE:
            width, height = height, width
        kind = "jpeg" if image.format == "MPO" else str(image.format).lower()  # phones write MPO
        return ImageInfo(f"image/{kind}", width, height)


def _inspect_svg(data: bytes) -> ImageInfo:
    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException as error:
        raise InputError(
            gettext("The SVG image declares entities, which are not allowed.")
        ) from error
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(str(_UNKNOWN)) from error
    if _local(root.tag) != "svg":
        raise InputError(str(_UNKNOWN))
    if b"<?xml-stylesheet" in data or any(_is_active(element) for element in root.iter()):
        raise InputError(gettext("The SVG image contains a script, which is not allowed."))
    return ImageInfo("image/svg+xml", *_svg_size(root))


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()


def _is_active(element: Element) -> bool:
    return _local(element.tag) in _ACTIVE_ELEMENTS or any(
        _local(name).startswith("on")
        or _local(name) == "srcdoc"
        or _SCRIPT_ADDRESS.search("".join(value.split()))
        for name, value in element.attrib.items()
    )


def _svg_size(root: Element) -> tuple[int, int]:
    stated = [root.get("width", ""), root.get("height", "")]
    view_box = root.get("viewBox", "").replace(",", " ").split()[2:]
    for lengths in (stated, view_box):
        found = [match for length in lengths if (match := _LENGTH.fullmatch(length.strip()))]
        if len(found) == 2:
            width, height = (max(1, round(float(m[1]) * _PIXELS_PER[m[2]])) for m in found)
            return width, height
    return _BROWSER_DEFAULT
