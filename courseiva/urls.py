from django.contrib import admin
from django.urls import include, path

from courseiva.api import api
from courseiva.web import error_pages, manifest, script_catalog

urlpatterns = [
    path("api/v1/", api.urls),  # first, since most requests are saves
    path("", include("courseiva.accounts.urls")),
    path("", include("courseiva.site.urls")),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("language/<slug:language>.js", script_catalog.script_catalog, name="script_catalog"),
    path("admin/", admin.site.urls),
    path("", include("questions.urls")),
    path("", include("exams.urls")),
    path("", include("analytics.urls")),
]

handler400 = error_pages.bad_request
handler403 = "exams.views.access.forbidden"
handler404 = error_pages.not_found
handler429 = error_pages.too_many_requests  # allauth's addition
handler500 = error_pages.server_error
