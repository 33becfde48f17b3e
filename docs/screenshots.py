"""Takes the pictures in docs/images/ from a new demo. It needs Chromium.

make screenshots
"""

import io
import json
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page, expect, sync_playwright

from tests.support.browser import CHROMIUM_NAMES, STAY_OFFLINE, follow, sign_in_with_password
from tests.support.programs import find_program
from tests.support.room import Room
from tests.support.sites import Site

IMAGES = Path(__file__).parent / "images"
WIDTH, HEIGHT = 1200, 800
MARGIN = 16


def save(page: Page, name: str, start: Locator | None = None, height: int = HEIGHT) -> None:
    """From the top of `start`, or of the page. A palette makes the file a third of the size."""
    page.mouse.move(0, 0)
    top = start.evaluate("e => e.getBoundingClientRect().top + scrollY") - MARGIN if start else 0
    clip = {"x": 0, "y": top, "width": WIDTH, "height": height}
    picture = Image.open(io.BytesIO(page.screenshot(full_page=True, clip=clip))).convert("RGB")
    palette = picture.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    palette.save(IMAGES / f"{name}.png", optimize=True)
    print(f"{name}.png")


def as_instructor(page: Page) -> None:
    page.goto("/cohorts/")
    follow(page, "Simulated cohort")
    heading = page.locator("main header").first
    save(page, "dashboard", heading, 820)
    follow(page, "Learner")
    save(page, "heat-map", page.locator("#learners"), 760)
    follow(page, "Simulated learner 07")
    save(page, "learner", page.locator("main h2").first, 680)
    follow(page, "Assignments")
    follow(page, "Final drill")
    save(page, "live-view", heading, 700)
    follow(page, "Vouchers")
    save(page, "vouchers", heading, 950)
    page.get_by_label("Vouchers to give now").fill("4")
    page.get_by_role("button", name="Propose a list").click()
    save(page, "proposal", page.locator("[data-list]"), 620)
    follow(page, "Real results")
    save(page, "real-results", page.locator(".with-aside"), 700)


def as_learner(page: Page) -> None:
    page.goto("/exams/ncp-genl/readiness/")
    save(page, "readiness", page.locator("main header").first, 860)
    page.goto("/exams/ncp-genl/history/")
    page.get_by_role("link", name="Short mock exam").first.click()
    page.wait_for_load_state()
    missed = page.locator("details.trapped").first
    missed.locator("summary").first.click()
    expect(missed).to_contain_text("Common trap")
    save(page, "breakdown", missed, round(missed.bounding_box()["height"]) + 2 * MARGIN)
    page.goto("/exams/ncp-genl/mock/")
    page.get_by_role("button", name="Start").click()
    room = Room(page)
    for position in range(1, 30):
        room.tile(position).click()
        if position == 3:
            room.button("Flag").click()
        if room.question.get_by_role("radio").count() == 4:
            room.question.get_by_role("radio").nth(1).check()
            if position > 8:
                break
    room.expect_saved()
    save(page, "exam-room")
    in_a_lab(page)


def add_lab(site: Site, folder: Path) -> None:
    """Publish the first example in labs.md as an exam of its own."""
    example = re.findall(r"```json(.*?)```", (IMAGES.parent / "labs.md").read_text(), re.DOTALL)[0]
    lab = {
        "id": "pending",
        "type": "lab",
        "topic": "Troubleshooting",
        "stem": "Job 42 has been waiting all morning. Get it running, and leave job 41 alone.",
        "data": json.loads(example) | {"hints": ["Slurm's daemons need another service."]},
    }
    (bank := folder / "lab.json").write_text(json.dumps({"format": 1, "questions": [lab]}))
    site.run("import", str(bank), "--exam", "Slurm", "--publish")


def in_a_lab(page: Page) -> None:
    page.goto("/exams/slurm/practice/")
    page.get_by_role("button", name="Start").first.click()
    command = page.get_by_role("textbox", name="Command")
    for line in ("squeue", "sinfo -R", "ssh gpu02 systemctl --failed"):
        command.fill(line)
        command.press("Enter")
    page.get_by_role("button", name="Show a hint").click()
    expect(page.locator(".hints")).to_contain_text("another service")
    command.fill("ssh gpu02 systemctl start munge")
    card = page.locator("form .card")
    save(page, "lab", card, round(card.bounding_box()["height"]) + 2 * MARGIN)


STORIES: dict[str, Callable[[Page], None]] = {"instructor": as_instructor, "learner": as_learner}


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    program = find_program("Chromium", *CHROMIUM_NAMES)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(Path(folder), COURSEIVA_DEMO="1")
        demo = site.serve(command="demo")
        try:
            add_lab(site, Path(folder))
            browser = playwright.chromium.launch(executable_path=program, args=STAY_OFFLINE)
            for role, story in STORIES.items():
                email = f"{role}@example.com"
                size = {"width": WIDTH, "height": HEIGHT}
                page = browser.new_page(base_url=demo.url, viewport=size)
                sign_in_with_password(page, email, re.findall(rf"{email} +(\w+)", demo.output)[0])
                story(page)
        finally:
            demo.stop()


if __name__ == "__main__":
    main()
