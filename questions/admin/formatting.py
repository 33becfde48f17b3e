"""The server's part of the formatting toolbar: previewing a field, and attaching an image."""

from pathlib import PurePosixPath

from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from courseiva.errors import InputError
from courseiva.files.decoding import storable
from courseiva.files.limits import MAX_IMAGE_BYTES
from courseiva.text import Picture, render
from questions import images
from questions.admin import attachments
from questions.models import Image


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """Return one field's text as HTML. Nothing is stored."""
    try:
        named, _figure = attachments.unsigned(request.POST.get("attached", ""))
    except signing.BadSignature:
        return HttpResponseBadRequest()
    stored = Image.objects.defer("data").in_bulk(named.values())
    pictures = {
        name: Picture(image.get_absolute_url(), image.width, image.height)
        for name, digest in named.items()
        if (image := stored.get(digest))
    }
    text, text_format = request.POST.get("text", ""), request.POST.get("text_format", "")
    return JsonResponse({"html": render(storable(text), text_format, pictures)})


@require_POST
def attach(request: HttpRequest) -> HttpResponse:
    """Store an image, and return the form's `attached` field with the image added to it."""
    try:
        named, figure = attachments.unsigned(request.POST.get("attached", ""))
    except signing.BadSignature:
        return HttpResponseBadRequest()
    if not (file := request.FILES.get("upload")):
        return JsonResponse({"error": _("Select an image.")}, status=400)
    data = file.read(MAX_IMAGE_BYTES + 1)
    try:
        images.store([data])
    except InputError as error:
        return JsonResponse({"error": str(error)}, status=400)
    digest = images.digest_of(data)
    name = _free_name(str(file.name), digest, named)
    row = {"thumbnail": attachments.Thumbnail.of(name, Image.objects.get(pk=digest))}
    return JsonResponse(
        {
            "name": name,
            "attached": attachments.signed(named | {name: digest}, figure),
            "row": "" if name in named else render_to_string("admin/parts/attachment.html", row),
        }
    )


def _free_name(wanted: str, digest: str, named: dict[str, str]) -> str:
    """Return a name that no other image has, so that a second "image.png" replaces nothing."""
    name, path, number = wanted, PurePosixPath(wanted), 1
    while named.get(name, digest) != digest:
        number += 1
        name = f"{path.stem}-{number}{path.suffix}"
    return name
