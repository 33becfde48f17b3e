import json
import re

import pytest
from django.utils import translation

from courseiva.web import script_catalog

pytestmark = pytest.mark.django_db


def address_in(language):
    with translation.override(language):
        return script_catalog.address()


def messages_in(script):
    found = re.search(r"const newcatalog = (\{.*?\n *\});", script.text, re.DOTALL)
    return json.loads(found[1]) if found else {}


def test_the_address_alone_decides_the_language(client):
    english, spanish, portuguese = (
        client.get(address_in(language), headers={"Accept-Language": "pt"})
        for language in ("en", "es", "pt-br")
    )

    assert messages_in(english) == {}
    assert messages_in(spanish).keys() == messages_in(portuguese).keys()
    assert messages_in(spanish) != messages_in(portuguese)
    assert spanish["Content-Language"] == "es"
    assert "immutable" in spanish["Cache-Control"]


def test_a_catalog_is_not_kept_under_the_address_of_another_release(client):
    assert client.get("/language/es.js?v=another")["Cache-Control"] == "no-cache"


def test_a_language_that_the_site_lacks_has_no_catalog(client):
    assert client.get("/language/fr.js").status_code == 404
    assert address_in("es-mx") == address_in("es")
