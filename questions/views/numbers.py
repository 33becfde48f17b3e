"""How a typed number is read, for showing while it is typed."""

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from questions.types import numbers


@require_safe
@never_cache
def read_number(request: HttpRequest) -> JsonResponse:
    text, unit = (request.GET.get(name, "")[: numbers.MAX_LENGTH] for name in ("text", "unit"))
    asked = request.GET.get("language", "")  # that of an answer saved before a switch of language
    language = asked if asked in dict(settings.LANGUAGES) else get_language()
    return JsonResponse(
        {
            "message": numbers.how_it_reads(text, unit, language),
            "is_clear": len(numbers.readings(text, unit, language)) == 1,
        }
    )
