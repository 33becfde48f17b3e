"""CI also runs these against a wheel and against an install from git."""

import re

NO_GETTEXT = {"PATH": "/nowhere"}


def sign_ins(server):
    return re.findall(r"^ +(\w+) +(\S+@example\.com) +(\w+)$", server.output, re.MULTILINE)


def assert_speaks_every_language(server):
    """Our own words are translated, and not only Django's."""
    for language, words in [("es", "Exámenes"), ("pt-BR", "Exames")]:
        page = server.client().get("/", headers={"Accept-Language": language}).text
        assert f'<html lang="{language.lower()}"' in page
        assert words in page


def test_the_demo_has_three_working_sign_ins_and_keeps_away_from_the_real_site(
    new_site, postgresql
):
    site = new_site(DATABASE_URL=postgresql.new_database(), **NO_GETTEXT)

    demo = site.serve(command="demo")

    assert demo.url in demo.output
    assert "This is a demo" in demo.client().get("/").text
    assert_speaks_every_language(demo)
    assert [role for role, _, _ in sign_ins(demo)] == ["learner", "author", "instructor"]
    for _, email, password in sign_ins(demo):
        client = demo.client()
        client.sign_in(email, password)
        assert client.get("/accounts/password/change/", allow_redirects=False).status_code == 200
    assert [path.name for path in site.data.iterdir()] == ["demo"]
    assert "no account" in site.run("token", "learner@example.com", check=False).stderr


def test_the_demo_starts_again_with_new_passwords_and_its_style_sheets(new_site):
    site = new_site(**NO_GETTEXT)
    first = site.serve(command="demo")
    assert first.stop() == 0

    second = site.serve(command="demo")

    assert not set(sign_ins(first)) & set(sign_ins(second))
    assert_speaks_every_language(second)
    client = second.client()
    client.sign_in(*sign_ins(second)[1][1:])
    files = re.findall(r'"(/static/[^"]+)"', client.get("/admin/").text)
    assert files
    for file in files:
        assert "immutable" in client.get(file).headers["Cache-Control"], file
