"""Every page, as each kind of person, in a pseudo-language, in Chromium at 360 px."""

import base64
import copy
import re
import zoneinfo
from datetime import UTC, datetime, time, timedelta
from email import message_from_bytes
from email.policy import default
from itertools import chain
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import translation

from analytics.cohorts import reminders
from analytics.habits import reminders as study_reminders
from analytics.models import StudyPreferences
from analytics.planning import plans
from courseiva.accounts import languages
from courseiva.accounts.models import ApiToken, User
from courseiva.mail import outbox
from courseiva.models import AuditEntry
from courseiva.web import error_pages
from exams.cohorts import invitations
from exams.models import AccessCode, Cohort
from questions.formats import WRITERS
from questions.importing import bundled
from questions.models import Exam, Objective
from tests.support.browser import PHONE
from tests.walks import later as laters
from tests.walks import pseudo_language
from tests.walks import world as worlds
from tests.walks.expectations import expectations
from tests.walks.pseudo_language import CODE, translated, typed
from tests.walks.test_every_address import is_allauths, patterns

INSPECT = Path(__file__).with_name("inspect_page.js").read_text()
# The first that gets in also sends the forms. The world's other people have the same roles.
ROLES = ["learner", "instructor", "author", "administrator", "manager", "visitor"]
ROLES += ["learner whose access has ended"]
ZONES = zoneinfo.available_timezones()
VARYING = re.compile(r'\w{32,}|[\w-]+@|NET-|[\d-]+|\b(href|action|value)="[^"]*"')
HAS_A_FORM = re.compile(r'<main.*method="post".*</main>', re.DOTALL)
HIDDEN = re.compile(r'type="hidden"\s+name="([\w-]+)"\s+value="([^"]*)"')
# A page is laid out in the same way, and Chromium has less to paint.
UNPAINTED = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("html { opacity: 0 }");"""
ENGLISH = re.compile(r"[A-Za-z]|\d\.\d")
# The same in every language.
NAMES = [
    r"\S+@\S+|https?://\S+|(?<!\w)/[\w/.-]+",  # addresses
    r"[\w-]+\.(png|gift|json)\b",  # the world's files
    r"\b(Courseiva|UTC|MB)\b",
    r"\b[A-H]\b",  # an option's letter
    r"\b[0-9a-f]{16}\b",  # a signing key's ID
    r"\{\w+\}",  # a placeholder that a script fills
]
CODES = [(Exam, "code"), (Objective, "code"), (Cohort, "join_code"), (AccessCode, "code")]
CODES += [(ApiToken, "ending"), (AuditEntry, "action"), (AuditEntry, "scope")]


@pytest.fixture(scope="session")
def catalog_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    pseudo_language.write_catalogs(folder)
    return folder


@pytest.fixture
def in_pseudo_language(settings, catalog_folder):
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, catalog_folder]
    settings.LANGUAGES = [*settings.LANGUAGES, (CODE, "Arabic")]


@pytest.fixture
def tab(in_pseudo_language, new_page):
    return Tab(new_page(viewport=PHONE, locale=CODE))


class Tab:
    """Shows replies that were rendered earlier. Their scripts talk to the live server."""

    def __init__(self, page):
        self.page, self.seen = page, set()
        page.add_init_script(UNPAINTED)
        # `page.route` would turn off the cache, and each page would load its style sheets again.
        self.chromium = page.context.new_cdp_session(page)
        self.chromium.on("Fetch.requestPaused", self._answer)
        self.chromium.send("Fetch.enable", {"patterns": [{"resourceType": "Document"}]})

    def _answer(self, event):
        headers = [{"name": "Content-Type", "value": "text/html; charset=utf-8"}]
        body = base64.b64encode(self.html.encode()).decode()
        reply = {"responseCode": 200, "responseHeaders": headers, "body": body}
        self.chromium.send("Fetch.fulfillRequest", {"requestId": event["requestId"], **reply})

    def use_cookies_of(self, client):
        self.page.context.clear_cookies()
        url = self.page.site_url
        cookies = [{"name": n, "value": c.value, "url": url} for n, c in client.cookies.items()]
        self.page.context.add_cookies(cookies)

    def is_new(self, html):
        """Whether the page has a line that none before it had, apart from numbers and keys."""
        lines = set(VARYING.sub("", html).split("\n"))
        is_new = not lines <= self.seen
        self.seen |= lines
        return is_new

    def faults_of(self, path, html, names=()):
        self.html = html
        self.page.goto(path)
        found = self.page.evaluate(INSPECT)
        return [
            *untranslated(found["texts"], names),
            *(f"localized for a machine: {each}" for each in found["numbers"]),
            *(f"overflows: {each}" for each in found["overflows"]),
        ]


def stored_names():
    """The codes and proper names that cannot be respelled, each as a whole."""
    stored = [
        each for model, field in CODES for each in model.objects.values_list(field, flat=True)
    ]
    formats = [each.label for each in WRITERS.values() if isinstance(each.label, str)]  # not lazy
    return [
        *stored,
        *formats,
        *chain(*bundled.titles().items()),
        *dict(languages.offered()).values(),
    ]


def untranslated(texts, names):
    """The texts with an ASCII letter or a decimal point that is not part of a name."""
    spellings = ("-?".join(map(re.escape, name)) for name in names if name)  # shown in groups
    whole = (rf"(?<!\w){each}(?!\w)" for each in sorted(spellings, key=len, reverse=True))
    known = re.compile("|".join([*NAMES, *whole]))
    suspects = (
        text for text in texts if ENGLISH.search(text) and text.replace(" ", "_") not in ZONES
    )
    left = (text for text in suspects if ENGLISH.search(known.sub("", text)))
    return [f"untranslated: {' '.join(text.split())[:150]}" for text in left]


def addresses(world, later):
    """Each address, with the roles that visit it. A new route comes from `expectations`."""
    found = {
        reverse(name): ["visitor", "learner"]
        for name, entry in patterns()
        if name and is_allauths(entry) and not entry.pattern.regex.groups and "openid" not in name
    }
    for each, most in ((later, 1), (world, None)):
        for name, (who, argument_lists) in expectations(each).items():
            roles = [role for role in ROLES if role in (who or {"administrator"})][:most]
            tried = argument_lists if each is later else argument_lists[:3]
            if not name.startswith("api:"):
                found |= {reverse(name, args=arguments): roles for arguments in tried}
    for name in ("attempt", "explanations"):
        found[reverse(name, args=[later.finished.pk])] = ["learner"]
    for question in [*later.every_type[7:10], later.lab.question_id]:  # with editors of their own
        found[reverse("admin:questions_question_change", args=[question])] = ["author"]
    found[reverse("admin:questions_question_try", args=[later.lab.question_id])] = ["author"]
    found[reverse("cohort", args=[later.cohort.pk])] = ["instructor", "learner"]
    found[reverse("mock", args=[world.exam.slug])] = ROLES  # some are refused
    return found


def reply_to(client, method, url, data, visitors):
    """The reply that a request ends on. Nothing that the request does is kept."""
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        reply = getattr(client, method)(url, data, follow=method == "post")
        if reply.status_code == 302 and urlsplit(reply.url).path not in visitors:
            reply = client.get(urljoin(url, reply.url), follow=True)
        transaction.set_rollback(True)
    client.cookies = cookies
    return reply


def pages_for(role, client, visitors):
    """One role also sends each form empty, which shows its errors or its message."""
    for url in (url for url, roles in visitors.items() if role in roles):
        data = {"q": typed("question")} if url.endswith("/search/") else {}
        for method in ("get", "post"):
            reply = reply_to(client, method, url, data, visitors)
            is_page = not reply.streaming and "html" in reply.get("Content-Type", "")
            if html := reply.text if is_page else "":
                yield f"{role}, {method.upper()} {url}", reply.request["PATH_INFO"], html
            takes_a_form = reply.status_code == 405 or HAS_A_FORM.search(html)
            if role != visitors[url][0] or not takes_a_form:
                break
            data = dict(HIDDEN.findall(html.partition("<main")[2].partition("</main")[0]))


def build_worlds():
    with transaction.atomic():
        world = worlds.build(typed)
        return world, laters.build(world, typed)


@pytest.mark.parametrize("is_for_staff", [False, True], ids=["learning", "teaching and admin"])
def test_every_page_is_translated_and_fits_a_phone(tab, is_for_staff, monkeypatch):
    # The test client would copy the context of every template that is rendered.
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *_, **__: None)

    world, later = build_worlds()
    visitors = {
        url: roles
        for url, roles in addresses(world, later).items()
        if url.startswith(("/admin/", "/cohorts/")) == is_for_staff
    }
    names, faults, shown = stored_names(), {}, 0

    for role in ROLES:
        client = Client(headers={"Accept-Language": CODE})
        if world.people[role]:
            client.force_login(world.people[role])
        pages = [each for each in pages_for(role, client, visitors) if tab.is_new(each[-1])]
        tab.use_cookies_of(client)
        for request, path, html in pages:
            for fault in tab.faults_of(path, html, names):
                faults.setdefault(fault, request)
        tab.page.goto("about:blank")  # so that no script writes while the next pages are rendered
        shown += len(pages)

    assert not faults, "\n".join(f"{request}: {fault}" for fault, request in faults.items())
    assert shown > 80


def test_error_pages_are_translated_and_fit_a_phone(tab, rf):
    request = rf.get("/")
    request.user = AnonymousUser()

    with translation.override(CODE):
        pages = [error_pages.refuse(request, status).text for status in error_pages.WORDING]

    faults = {fault for html in pages for fault in tab.faults_of("/", html)}
    assert not faults, "\n".join(faults)


def test_mail_is_in_the_language_of_whoever_gets_it(db, in_pseudo_language, settings, mailoutbox):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://exams.example.com"
    world = worlds.build(typed)
    learner, instructor = world.people["learner"], world.people["instructor"]
    User.objects.update(language=CODE)
    StudyPreferences.objects.update(daily_reminder=True, weekly_summary=True, hour=12)
    monday = learner.today + timedelta(days=14 - learner.today.weekday())
    plans.save(learner, world.blueprint, exam_date=monday + timedelta(days=9), minutes=30)
    invited = world.cohort.members.create(email=world.people["other learner"].email)

    with time_machine.travel(datetime.combine(monday, time(12), UTC)):
        study_reminders.send_due()
        reminders.remind(world.cohort, by=instructor)
        invitations.queue_mail([invited])
        invitations.send_due()
        Client().post(reverse("account_reset_password"), {"email": learner.email})

    queued = (message_from_bytes(bytes(each.content), policy=default) for each in outbox.waiting())
    mails = [(each.subject, each.body) for each in mailoutbox]
    mails += [(each["Subject"], each.get_content()) for each in queued]
    lines = [line for mail in mails for part in mail for line in part.splitlines()]
    assert len(mails) == 5
    faults = untranslated(lines, stored_names())
    assert not faults, "\n".join(faults)


def test_planted_faults_are_found(tab):
    word, long_word = translated("Save"), translated("Save") * 20
    planted = {
        "<title>Home</title>": "untranslated",
        f"<p>{word} or {typed('mine')}</p>": "untranslated",
        f"<p>{word} 0.5</p>": "untranslated",
        '<template><img alt="A map"></template>': "untranslated",
        '<dialog><input type="submit" value="Send"></dialog>': "untranslated",
        '<script>document.title = "By a script"</script>': "untranslated",
        '<meter value="0,5"></meter>': "localized for a machine",
        '<p data-share="0,5"></p>': "localized for a machine",
        '<template><svg><polyline points="1,5,2 3,4"/></svg></template>': "localized for a machine",
        f"<details><summary>{word}</summary>{long_word}</details>": "overflows",
        f"<dialog>{long_word}</dialog>": "overflows",
    }
    start = '<!DOCTYPE html><html dir="rtl"><link rel="icon" href="data:,">'

    for html, kind in planted.items():
        assert [each.split(":")[0] for each in tab.faults_of("/", start + html)] == [kind], html
    assert tab.faults_of("/", f"{start}<p>{word} {typed('mine')} 0,5 <code>ls</code></p>") == []
