from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy


class QuestionsConfig(AppConfig):
    name = "questions"
    verbose_name = gettext_lazy("Question banks")

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from questions.catalog import reveals

        user_logged_in.connect(reveals.carry_over)
        # Where email is verified, the first sign-in may be in another browser.
        user_signed_up.connect(reveals.carry_over)
