"""The questions of `foreword setup`. Each can be skipped, and each answer is saved at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from core.speech.utterance import Delivery, Utterance
from core.translation import tr, use_language
from models.errors import ForewordError, describe
from models.language import ENGLISH, catalogue
from models.packed import packed_codes
from tui.screen.dialog import Choice, Dialog
from tui.screen.menus import choice_keys
from tui.screen.services import Services
from tui.screen.settings.changer import SettingsChanger, Then
from tui.screen.settings.pages import SettingsPages
from tui.screen.settings.switch_finder import SETTLE_SECONDS, find_switches
from tui.screen.speaker import Speaker

TREMOR_MS = 300
PACES = {"Slow": 3000, "Steady": 2000, "Usual": 1200, "Quick": 800}


class Setup:
    """Asks each question in turn. `finish` is called after the last."""

    def __init__(
        self,
        services: Services,
        changer: SettingsChanger,
        pages: SettingsPages,
        speaker: Speaker,
        finish: Then,
    ) -> None:
        self._services, self._changer, self._pages = services, changer, pages
        self._speaker, self._finish = speaker, finish
        self._notices = services.notices
        self._steps = [
            self._ask_for_mode,
            self._ask_for_language,
            self._ask_for_access,
            self._try_voice,
            self._offer_neural_mode,
        ]
        self._step = 0

    def begin(self) -> None:
        """Ask the first question."""
        self._step = 0
        use_language(self._services.settings.usual_language)
        self._ask_again()

    def _ask_again(self) -> None:
        self._steps[self._step]()

    def _go_on(self) -> None:
        self._step += 1
        if self._step < len(self._steps):
            self._ask_again()
        else:
            self._finish()

    def _ask(self, title: str, body: str, answers: Mapping[str, Then]) -> Dialog:
        keyed = zip(choice_keys(1), answers.items(), strict=False)
        choices = [Choice(key, label, run) for key, (label, run) in keyed]
        choices.append(Choice("s", tr("Skip"), self._go_on))
        dialog = Dialog(self._numbered(title), [body] if body else [], choices)
        self._notices.ask(dialog)
        return dialog

    def _numbered(self, title: str) -> str:
        return tr(
            "{step} of {steps}: {title}", step=self._step + 1, steps=len(self._steps), title=title
        )

    def _setting(self, **changes: object) -> Then:
        return partial(self._changer.change, changes, self._go_on, self._ask_again)

    def _ask_for_mode(self) -> None:
        answers = {
            tr("Writing"): self._setting(start_in="editor"),
            tr("Talking"): self._setting(start_in="talk"),
        }
        body = tr("Press a number, or click. Talking means that the computer speaks what is typed.")
        self._ask(tr("What is it mostly for?"), body, answers)

    def _ask_for_language(self) -> None:
        languages = self._services.languages
        names = {_own_name(code): code for code in [*languages.codes, *packed_codes()]}
        in_order = sorted(names, key=lambda name: (names[name] != ENGLISH, name))
        self._ask(
            tr("Which language?"), "", {n: partial(self._use_language, names[n]) for n in in_order}
        )

    def _use_language(self, code: str) -> None:
        languages = self._services.languages
        use_language(code)
        if code in languages.codes:
            self._setting(language=code if len(languages.codes) > 1 else None)()
            return
        waiting = Dialog(self._numbered(tr("Installing")), [tr("This takes a moment.")])

        def installed() -> None:
            if code in languages.codes:
                is_waiting = self._notices.dialog is waiting
                self._changer.change(
                    {"language": code}, self._go_on if is_waiting else lambda: None
                )
            elif self._notices.dialog is waiting:
                self._ask_again()

        self._notices.ask(waiting)
        languages.install(code, installed)

    def _ask_for_access(self) -> None:
        find = partial(find_switches, self._notices.ask)
        answers: dict[str, Then] = {
            tr("A keyboard"): self._setting(switches="off", ignore_repeats_ms=None),
            tr("Keyboard, with tremor"): self._setting(switches="off", ignore_repeats_ms=TREMOR_MS),
            tr("One switch"): partial(find, 1, self._ask_for_pace),
            tr("Two switches"): partial(find, 2, self._ask_for_method),
            tr("Head or eye pointer"): self._setting(switches="pointer"),
        }
        self._ask(tr("How will you press?"), tr("Plug in any switch or pointer first."), answers)

    def _ask_for_pace(self, keys: list[str]) -> None:
        answers = {
            f"{tr(label)}, {step / 1000:g} s": self._setting(
                switches="grid", switch_keys=keys, step_ms=step
            )
            for label, step in PACES.items()
        }
        body = tr("Rows of keys light up in turn. A press chooses the lit row, and the next a key.")
        self._ask(tr("How long is each lit?"), body, answers).ignore(keys, SETTLE_SECONDS)

    def _ask_for_method(self, keys: list[str]) -> None:
        answers = {
            tr("Stepping"): self._setting(switches="grid", switch_keys=keys, step_ms=0),
            tr("Colours"): self._setting(switches="colours", switch_keys=keys),
        }
        body = tr(
            "In stepping, one switch moves a light and the other chooses. In colours, you press"
            " the switch whose mark is on your key, until it is chosen. That takes fewer presses."
        )
        self._ask(tr("Which way?"), body, answers).ignore(keys, SETTLE_SECONDS)

    def _try_voice(self) -> None:
        def tell_failure(utterance: Utterance) -> None:
            if utterance.delivery == Delivery.FAILED and self._notices.dialog is dialog:
                dialog.body = [_voice_advice()]

        sentence = self._speaker.test_sentence
        answers = {
            tr("Yes"): self._go_on,
            tr("Say it again"): self._try_voice,
            tr("No"): self._help_with_voice,
            tr("A natural voice"): self._choose_voice,
        }
        dialog = self._ask(tr("Did you hear this?"), f"“{sentence}”", answers)
        self._speaker.say_part(sentence, tell_failure)

    def _help_with_voice(self) -> None:
        answers = {tr("Try again"): self._try_voice, tr("A natural voice"): self._choose_voice}
        self._ask(tr("No voice"), _voice_advice(), answers)

    def _choose_voice(self) -> None:
        self._pages.open_setting("voice", self._try_voice)

    def _offer_neural_mode(self) -> None:
        offer = self._services.neural.offer_if_due()
        if offer is None:
            self._go_on()
            return
        offer.title = self._numbered(tr("A larger model?"))
        chosen = [
            replace(each, run=partial(self._run_and_go_on, each.run)) for each in offer.choices
        ]
        offer.choices = [*chosen, Choice("s", tr("Skip"), self._go_on)]
        self._notices.ask(offer)

    def _run_and_go_on(self, run: Then) -> None:
        try:
            run()
        except ForewordError as error:
            self._ask_again()
            self._notices.tell(describe(error))
        else:
            self._go_on()


def _own_name(code: str) -> str:
    facts = catalogue()["known"][code]
    return str(facts.get("own_name", facts["name"]))


def _voice_advice() -> str:
    return tr(
        "Check the volume, and which speaker is in use."
        " On Linux, Foreword needs the program espeak-ng, or else a natural voice."
    )
