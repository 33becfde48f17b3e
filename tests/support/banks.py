"""Small banks for tests. All answer material of a question holds SECRET and the question's id."""

import io

from PIL import Image

from questions import importing
from questions.records import Bank, Exam, Figure, ImageFile, Option, Question, Topic

SECRET = "SECRET"


def question(id, type="single", **fields):
    """The key of a choice is the option that starts with "Right"."""
    rows = {
        "single": [("Right", True), ("Tempting", False), ("Wrong", False), ("Worse", False)],
        "multiple": [("Right", True), ("Right too", True), ("Tempting", False), ("Wrong", False)],
        "truefalse": [("Right", True), ("Tempting", False)],
        "ordering": [("First", False), ("Second", False), ("Third", False)],
        "matching": [("SSH", False), ("DNS", False), ("HTTPS", False)],
        "short": [("kubectl get pods", True)],
        "numerical": [("42", True)],
        "gaps": [("Right", True), ("Tempting", False), ("kubectl", True)],
        "grid": [("Right", True), ("Wrong", False)],
        "hotspot": [("Right", True), ("Tempting", False)],
    }[type]
    matches = {
        "matching": {"SSH": "22", "DNS": "53", "HTTPS": "443"},
        "gaps": {"Right": "1", "Tempting": "1", "kubectl": "2"},
        "hotspot": {"Right": "50, 0, 50, 100", "Tempting": "0, 0, 50, 100"},
    }.get(type, {})
    options = [
        Option(
            text=text,
            correct=correct,
            match=matches.get(text, ""),
            trap=text == "Tempting",
            rationale=f"{SECRET} rationale {number} of {id}.",
        )
        for number, (text, correct) in enumerate(rows, 1)
    ]
    defaults = {
        "stem": f"What does question {id} ask?",
        "options": options,
        "explanation": f"{SECRET} explanation of {id}.",
        "trap": f"{SECRET} trap of {id}.",
        "topic": "Addressing",
    }
    if type == "gaps":
        defaults["stem"] += " Choose [[1]] and type [[2]]."
    if type == "hotspot":
        defaults["image"] = Figure(name="map.png", alt="Two halves")
        defaults["images"] = [ImageFile(name="map.png", data=png())]
    return Question(id=id, type=type, **(defaults | fields))


def every_type(**fields):
    names = ("single", "multiple", "truefalse", "ordering", "matching", "short", "numerical")
    return [question(name, name, **fields) for name in names]


def bank(size=10, *, questions=None, cases=(), code="NET-100", **blueprint):
    """`size` single-answer questions, 60% Addressing and 40% Routing, unless given `questions`."""
    if questions is None:
        topics = ["Addressing" if n % 5 < 3 else "Routing" for n in range(size)]
        questions = [question(f"q{n}", topic=topic) for n, topic in enumerate(topics, 1)]
    length = blueprint.pop("length", min(len(questions), 60))
    defaults = {
        "title": "Networking Basics",
        "minutes": 60,
        "pass_percent": 70,
        "topics": [Topic(name="Addressing", weight=60), Topic(name="Routing", weight=40)],
    }
    exam = Exam(code=code, questions=length, **(defaults | blueprint))
    return Bank(exam=exam, cases=cases, questions=questions)


def published(*args, **kwargs):
    """The live blueprint of a `bank(...)` that was already imported and published."""
    plan = importing.plan(bank(*args, **kwargs))
    assert not plan.having(importing.Action.FAULTY)
    exam, _ = importing.apply(plan, publish=True)
    return exam.blueprints.select_related("exam").first()


def png(colour="teal"):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "PNG")
    return file.getvalue()
