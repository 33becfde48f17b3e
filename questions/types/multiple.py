"""Multiple answers: the learner is told how many."""

from collections.abc import Iterator

from courseiva.translation import gettext_lazy, ngettext
from questions.types.single import Single

_IN_WORDS = {
    1: gettext_lazy("Choose one."),
    2: gettext_lazy("Choose two."),
    3: gettext_lazy("Choose three."),
    4: gettext_lazy("Choose four."),
    5: gettext_lazy("Choose five."),
    6: gettext_lazy("Choose six."),
}


class Multiple(Single):
    label = gettext_lazy("Multiple answers")
    editor_help = gettext_lazy(
        "Mark one or more options as correct. Learners are told how many to choose."
    )
    is_one_of_many = False

    def key_faults(self, keys: int) -> Iterator[str]:
        """Any number will do: other tools' "select all that apply" may have one key, or all."""
        return iter(())

    def instruction(self, choose: int) -> str:
        if choose in _IN_WORDS:
            return str(_IN_WORDS[choose])
        return ngettext("Choose %(count)d.", "Choose %(count)d.", choose) % {"count": choose}
