"""The formatting toolbar."""

from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from questions.models import Question
from tests.questions.admin.pages import editor, url
from tests.support import banks
from tests.support.browser import assert_usable, press, sign_in


def test_an_author_formats_a_new_question_by_keyboard_and_mouse(page, author, blueprint):
    sign_in(page, author)
    page.goto(url("question_add"))
    text, shown = page.get_by_label("Question text"), page.locator(".field-preview").first
    expect(page.get_by_role("toolbar")).to_have_count(2)  # those of the options wait for the focus

    text.fill("Which is not ")
    text.evaluate("area => area.setSelectionRange(9, 13)")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(text).to_have_value("Which is **not** ")
    expect(shown.locator("strong")).to_have_text("not")
    expect(page.get_by_label("Text format")).to_have_value("markdown")
    page.keyboard.press("Control+z")
    expect(text).to_have_value("Which is not ")

    for key in ("End", "Shift+Tab", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("x^2")
    expect(shown.locator("math")).to_be_visible()
    page.keyboard.press("End")
    page.get_by_role("button", name="Image", exact=True).first.click()
    file = {"name": "my map (1).png", "mimeType": "image/png", "buffer": b"no image"}
    page.get_by_label("Image file").set_input_files(file)
    page.get_by_label("Description of the image").fill("A [small] map")
    page.get_by_role("button", name="Insert").click()
    expect(page.get_by_role("dialog")).to_contain_text("The image is damaged")
    assert_usable(page)
    page.get_by_label("Image file").set_input_files(file | {"buffer": banks.png()})
    page.get_by_role("button", name="Insert").click()
    expect(shown.get_by_alt_text("A (small) map")).to_have_js_property("naturalWidth", 40)
    assert text.input_value().startswith("Which is not \\(x^2\\)\n\n![A (small) map](")
    leave = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert page.evaluate(leave)

    for number, name in ((1, "Inline code"), (2, "Code block")):
        option = page.get_by_role("group", name=f"Option {number}")
        option.get_by_label("Text").fill(f"ls -{number}")
        page.keyboard.press("Control+a")
        option.get_by_role("button", name=name).click()
        expect(option.locator(".field-preview .prose code")).to_have_text(f"ls -{number}")
    option.get_by_label("Correct").check()
    press(page, "Save and publish")

    expect(page.get_by_text("Learners now get version 1.")).to_be_visible()
    live = Question.objects.latest("pk").live
    assert [each["text"] for each in live.source["options"]] == ["`ls -1`", "```\nls -2\n```"]
    assert 'alt="A (small) map"' in live.prompt["stem_html"]
    assert live.source["image"] is None


def test_a_second_image_of_the_same_name_replaces_nothing(client, blueprint):
    attached, names = editor(client, "q1")["attached"], []
    for color in ("red", "blue", "red"):
        upload = SimpleUploadedFile("image.png", banks.png(color))
        reply = client.post(url("question_attach"), {"attached": attached, "upload": upload}).json()
        attached = reply["attached"]
        names.append(reply["name"])

    assert names == ["image.png", "image-2.png", "image.png"]


def test_images_that_the_server_did_not_attach_are_refused(client, blueprint):
    altered = {"attached": editor(client, "q1")["attached"] + "x", "text": "Text"}

    for name in ("question_format", "question_attach"):
        assert client.post(url(name), altered).status_code == 400
