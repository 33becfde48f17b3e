"""A learner whose browser is in Spanish takes an English mock exam, and reads how it went."""

from playwright.sync_api import expect

from analytics.readiness.updates import catch_up
from exams.models import Attempt, Item
from questions.records import Option
from tests.support import banks
from tests.support.browser import assert_fits_phone, follow, press, sign_in
from tests.support.room import Room
from tests.support.sitting import Sitting


def test_a_mock_exam_its_result_and_readiness_in_spanish(new_page, learner):
    rows = [Option(text="1125", correct=True), Option(text="1.125")]
    number = banks.question("number", "numerical", options=rows)
    banks.published(questions=[number, *banks.bank(31).questions])
    page = new_page(locale="es-MX")
    sign_in(page, learner)

    page.goto("/exams/net-100/mock/")
    press(page, "Empezar el simulacro")

    room = Room(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("Simulacro de NET-100")
    expect(room.question.get_by_role("heading")).to_have_text("Pregunta 1 de 32")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(room.question.locator(".stem")).to_have_attribute("lang", "en")
    page.keyboard.press("t")
    expect(page.locator("#notice")).to_contain_text("Quedan 60 minutos.")

    positions = dict(Item.objects.values_list("question__ref", "position"))
    room.tile(positions.pop("number")).click()
    room.question.get_by_label("Escribe un número.").fill("1.125")  # in Spanish, 1125
    missed = positions.pop("q1")
    room.answer(positions.pop("q2"))
    elsewhere = Sitting(learner, Attempt.objects.get().pk)  # a prediction needs 30 answers
    for position in positions.values():
        elsewhere.answer(position, correctly=True)
    room.answer(missed, "Tempting")
    room.button("Marcar").click()
    expect(room.tile(missed)).to_have_accessible_name(f"Pregunta {missed}: Respondida, Marcada")
    expect(room.status).to_have_text("Guardado")
    assert_fits_phone(page)
    for name in ("Revisar y enviar", "Enviar", "Enviar ahora"):
        room.button(name).click()

    score = page.get_by_role("region", name="Puntuación")
    for text in ("96,9%", "Aprobado", "31 de 32 puntos."):
        expect(score).to_contain_text(text)
    page.locator(f"#q{missed} summary").first.click()
    expect(page.get_by_text("Trampa común: la elegiste")).to_be_visible()
    assert_fits_phone(page)

    catch_up()
    follow(page, "Ver tu preparación")
    verdict = page.get_by_role("region", name="Nivel suficiente")
    for text in ("Tu preparación", "Puntuación prevista", "Rango probable"):
        expect(verdict).to_contain_text(text)
    assert_fits_phone(page)
