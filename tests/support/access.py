"""A restricted exam, and ways into it."""

from exams.models import CodeBatch, Grant


def restrict(exam, **fields):
    for name, value in {"access": "restricted", **fields}.items():
        setattr(exam, name, value)
    exam.save(update_fields=["access", *fields])


def granted(learner, exam, until=None, source=Grant.Source.ADMINISTRATOR):
    return learner.grants.create(exam=exam, until=until, source=source)


def code_for(exam, code=None, name="Order 1", **terms):
    """By default for one seat and 30 days."""
    batch = CodeBatch.objects.create(name=name, exam=exam, **{"days": 30} | terms)
    return batch.codes.create(**{"code": code} if code else {})
