"""The front page and catalog, the vendors' pages, and why the questions are not exam dumps."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courseiva.accounts.links import needs_administrator
from courseiva.site.current import site_settings
from courseiva.text import render as render_text
from courseiva.web.public_pages import cacheable
from questions import visibility
from questions.blueprints import offerings
from questions.catalog import examples, listings
from questions.importing import bundled
from questions.types import TYPES
from questions.versions.display import gist_of
from questions.views.metadata import describe, trail_to
from questions.views.pagination import page_of
from questions.views.public_answers import Posed, for_pages, pose

_SAMPLES_TRIED = 20
_EXAMS_ON_A_PAGE = 12
_VENDORS_SHOWN = 8
_VENDORS_ON_A_PAGE = 60


@require_safe
@cacheable
def catalogue(request: HttpRequest) -> HttpResponse:
    offered, site = offerings.on_offer(), site_settings()
    query = " ".join(request.GET.get("q", "").split())[:200]
    listing = _listing(request, listings.matching(offered, query))
    introduction = render_text(site.introduction, "markdown")
    description = gist_of(introduction) or _(
        "Timed mock exams that follow each certification's blueprint, practice by topic, "
        "and an estimate of whether you are ready."
    )
    title = site.headline or _("Certification practice exams")
    meta = describe(
        request, title, description, indexed=bool(offered and not query), page=listing["page"]
    )
    if not offered:
        setup = {"banks": bundled.bundled_banks(), "needs_administrator": needs_administrator()}
        return render(request, "questions/new_site.html", {"meta": meta, **setup})
    vendors = _vendors(offered)
    largest = sorted(vendors, key=lambda vendor: -len(vendor.offerings))[:_VENDORS_SHOWN]
    context = {
        "meta": meta,
        "query": query,
        "is_long": len(offered) > _EXAMS_ON_A_PAGE,
        "vendors": sorted(largest, key=lambda vendor: vendor.name.casefold()),
        "has_more_vendors": len(vendors) > len(largest),
        **listing,
    }
    if request.user.is_authenticated or query or listing["page"].number > 1:
        return render(request, "questions/catalogue.html", context)
    context |= {
        "headline": site.headline,
        "introduction": introduction,
        "sample": _sample(request, offered),
        "explanation": examples.explanation(),
        "lab": examples.lab() if examples.site_has_labs() else None,
    }
    return render(request, "questions/front_page.html", context)


@require_safe
@cacheable
def vendors(request: HttpRequest) -> HttpResponse:
    page = page_of(request, _vendors(offerings.on_offer()), _VENDORS_ON_A_PAGE)
    if not page:
        raise Http404
    description = _("Practice exams for certifications from %(vendors)s.") % {
        "vendors": ", ".join(each.name for each in page)
    }
    meta = describe(request, _("Exams by vendor"), description, trail=trail_to(), page=page)
    return render(request, "questions/vendors.html", {"meta": meta, "page": page})


@require_safe
@cacheable
def vendor(request: HttpRequest, slug: str) -> HttpResponse:
    if not (found := listings.by_vendor(offerings.on_offer()).get(slug)):
        raise Http404
    listing = _listing(request, found.offerings)
    codes = ", ".join(each.blueprint.exam.code for each in listing["page"])
    names = {"vendor": found.name, "exams": codes}
    meta = describe(
        request,
        _("%(vendor)s practice exams") % names,
        _("Practice questions and timed mock exams for %(vendor)s: %(exams)s.") % names,
        trail=trail_to(),
        page=listing["page"],
    )
    return render(request, "questions/vendor.html", {"meta": meta, **listing})


def _vendors(offered: Sequence[offerings.Offering]) -> list[listings.Vendor]:
    return [vendor for vendor in listings.by_vendor(offered).values() if vendor.name]


def _listing(request: HttpRequest, offered: Sequence[offerings.Offering]) -> dict[str, Any]:
    page = page_of(request, offered, _EXAMS_ON_A_PAGE)
    return {"page": page, "groups": list(listings.by_vendor(page).values())}


def _sample(request: HttpRequest, offered: list[offerings.Offering]) -> Posed | None:
    """Return a question that is short enough for the first screen."""
    richest = max(offered, key=lambda offering: offering.public).blueprint.exam
    types = [name for name, kind in TYPES.items() if kind.is_one_of_many]
    simple = visibility.public_questions().filter(
        exam=richest, live__type__in=types, live__case=None
    )
    posed = pose(request, for_pages(simple)[:_SAMPLES_TRIED])
    return min(posed, key=lambda each: len(str(each.version.prompt)), default=None)


@require_safe
@cacheable
def not_dumps(request: HttpRequest) -> HttpResponse:
    description = _(
        "An exam dump is a copy of real exam questions. A practice question is written to teach "
        "the same skills. Learn the difference, and why it matters."
    )
    meta = describe(request, _("Why practice questions are not exam dumps"), description)
    return render(request, "questions/not_dumps.html", {"meta": meta})
