import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from lxml import html
from PIL import Image

from courseiva.site import current
from courseiva.site.admin.forms import LinksField
from courseiva.site.models import SiteImage, SiteSettings
from tests.questions.admin.pages import Form
from tests.support import banks
from tests.support.sitting import Sitting

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100">%s</svg>'


def upload(data):
    return SimpleUploadedFile("picture", data)


def picture(size, kind="PNG", mode="RGB", color="navy"):
    file = io.BytesIO()
    Image.new(mode, size, color).save(file, kind)
    return upload(file.getvalue())


def shown(client, address):
    return Image.open(io.BytesIO(client.get(address).content))


def test_a_logo_and_an_icon_are_resized_and_shown_to_visitors(save, client):
    save(logo=picture((3000, 1000), "JPEG", "CMYK"), icon=picture((700, 600), "WEBP"))

    (logo,) = html.fromstring(client.get("/").content).xpath("//a[@class='brand']/img")
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert (logo.get("width"), logo.get("height")) == ("96", "32")
    assert shown(client, logo.get("src")).size == (288, 96)
    assert [shown(client, icon["src"]).size for icon in icons] == [(192, 192), (512, 512)]
    assert logo.get("src") in client.get("/service-worker.js").text

    save(remove_logo="on", remove_icon="on")

    assert "/site/images/" not in client.get("/").text


def test_a_16_bit_gray_logo_keeps_its_shade(save, client):
    save(logo=picture((40, 40), mode="I;16", color=0x4000))

    assert shown(client, SiteImage.objects.get().get_absolute_url()).getpixel((0, 0))[0] == 0x40


def test_an_svg_logo_cannot_act_as_a_page(save, client):
    save(logo=upload(SVG % b""))

    reply = client.get(SiteImage.objects.get().get_absolute_url())
    assert "sandbox" in reply["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"logo": upload(SVG % b"<script/>")}, "contains a script"),
        ({"logo": upload(b"%PDF-1.7")}, "is not a PNG"),
        ({"icon": upload(SVG % b"")}, "Save the icon as a PNG"),
        ({"accent": "sky"}, "as a hex code"),
        ({"footer_links": "Blog javascript:alert(1)"}, "needs a label and then an address"),
        ({"footer_links": "https://example.com"}, "needs a label and then an address"),
        ({"footer_links": "Blog //example.com"}, "is not a valid address"),
    ],
)
def test_a_bad_value_is_named_and_what_was_typed_stays(save, fields, told):
    page = save(name="Acme", **fields)

    assert told in page.text
    assert page["name"] == "Acme"
    assert not SiteSettings.objects.exists()


@pytest.mark.parametrize(
    "line",
    [
        "Our blog https://www.example.com/a_(b)",
        " Our blog: https://www.example.com/a_(b)\r\n\r\n",
        "Our blog|https://www.example.com/a_(b)",
        "Our blog - www.example.com/a_(b)",
        "Our blog,\thttps://www.example.com/a_(b)",
        "[Our blog](https://www.example.com/a_(b))",
    ],
)
def test_a_footer_link_can_be_typed_in_the_usual_ways(line):
    assert LinksField().clean(line) == [["Our blog", "https://www.example.com/a_(b)"]]


def test_a_pale_accent_is_darkened_and_the_owner_is_told(save, client):
    page = save(accent="FC0")

    used = re.search(r"#ffcc00 is hard to read on light pages, so they use (#\w+)", page.text)[1]
    sheet = re.search(r"/site/colors/\w+\.css", client.get("/").text)[0]
    assert re.findall(r"--accent:(#\w+)", client.get(sheet).text) == [used, "#ffcc00"]


def test_a_second_tab_saves_only_what_was_edited_in_it(save, owner):
    stale = Form(owner, "/admin/site/")
    save(name="Acme", sign_up_is_open=None, footer_links="Blog https://example.com")

    stale.send(headline="Pass first time")

    row = current.stored()
    assert (row.name, row.sign_up_is_open, row.headline) == ("Acme", False, "Pass first time")
    assert row.footer_links == [["Blog", "https://example.com"]]


def test_the_owner_closes_sign_up_unless_the_environment_decides(save, client, settings):
    save(sign_up_is_open=None, name="Acme")
    assert "need an invitation" in client.get("/accounts/signup/").text

    settings.SIGN_UP_IS_OPEN, settings.SITE_NAME = True, "Fixed"
    page = save(name="Other")

    assert "remove the environment variable COURSEIVA_SIGN_UP." in page.text
    assert "remove the environment variable COURSEIVA_SITE_NAME." in page.text
    assert re.search(r"Create your account\s+· Fixed", client.get("/accounts/signup/").text)
    assert (current.stored().name, current.stored().sign_up_is_open) == ("Acme", False)


def test_the_settings_cost_an_exam_no_query(save, learner):
    banks.published()
    sitting = Sitting.start(learner)
    save(name="Acme", accent="#7a1fa2", logo=picture((90, 30)))
    save("/admin/courseiva/sitepage/add/", title="Terms", text="Be fair.", must_be_accepted="on")

    with CaptureQueriesContext(connection) as queries:
        room = sitting.client.get(sitting.attempt.get_absolute_url())
        sitting.answer(1, correctly=True)

    assert "Acme" in room.text
    assert [each for each in queries if re.search("courseiva_(site|accept)", each["sql"])] == []


def test_a_process_without_the_thread_reloads_an_old_copy(db, settings):
    SiteSettings.objects.create(name="Acme")
    assert current.site_settings().name == ""

    settings.SITE_SETTINGS_SECONDS = 0

    assert current.site_settings().name == "Acme"


def test_the_analytics_script_is_only_for_visitors_on_public_pages(owner, settings):
    banks.published()
    visitor, host = Client(), "https://stats.example.com"

    def mentions(client, path):
        reply = client.get(path)
        return host in reply.text, host in reply["Content-Security-Policy"]

    assert mentions(visitor, "/") == (False, False)
    settings.ANALYTICS_SCRIPT = settings.ANALYTICS_SOURCE = f"{host}/a.js"
    settings.ANALYTICS_HOSTS, settings.ANALYTICS_DATA = [host], {"domain": "example.com"}

    assert mentions(visitor, "/") == mentions(visitor, "/exams/net-100/") == (True, True)
    assert mentions(visitor, "/accounts/login/") == mentions(owner, "/") == (False, False)
    assert 'data-domain="example.com"' in visitor.get("/").text
