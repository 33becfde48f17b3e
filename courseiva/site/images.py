"""From an uploaded file to a logo or icons that are small enough for every page."""

import hashlib
import io

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from courseiva.errors import InputError
from courseiva.files.images import inspect_image
from courseiva.site.models import SiteImage

SVG = "image/svg+xml"
LOGO_BOX = (576, 96)  # three times the largest size shown, for dense screens
ICON_SIZES = (192, 512)  # what a phone asks of an app


def logo_from(data: bytes) -> SiteImage:
    found = inspect_image(data)
    if found.media_type == SVG:
        return _image(data, *found)
    bitmap = _bitmap(data)
    bitmap.thumbnail(LOGO_BOX)
    return _png(bitmap)


def icons_from(data: bytes) -> list[SiteImage]:
    """Return a square icon in each of `ICON_SIZES`."""
    if inspect_image(data).media_type == SVG:
        raise InputError(_("Save the icon as a PNG. Phones cannot use an SVG."))
    bitmap = _bitmap(data)
    if min(bitmap.size) * 4 < max(bitmap.size):
        raise InputError(_("This image is too long for an icon. Choose one that is about square."))
    return [_png(ImageOps.pad(bitmap, (size, size))) for size in ICON_SIZES]


def _bitmap(data: bytes) -> Image.Image:
    with Image.open(io.BytesIO(data)) as opened:
        upright = ImageOps.exif_transpose(opened) or opened
        if upright.mode.startswith("I"):  # 16-bit gray, which `convert` would turn white
            upright = upright.convert("I").point(lambda level: level * (1 / 256))
        bitmap = upright.convert("RGBA")
    bitmap.info.clear()  # a camera's notes and a print profile
    return bitmap


def _png(bitmap: Image.Image) -> SiteImage:
    file = io.BytesIO()
    bitmap.save(file, "PNG")
    return _image(file.getvalue(), "image/png", *bitmap.size)


def _image(data: bytes, media_type: str, width: int, height: int) -> SiteImage:
    digest = hashlib.sha256(data).hexdigest()
    return SiteImage(digest=digest, media_type=media_type, width=width, height=height, data=data)
