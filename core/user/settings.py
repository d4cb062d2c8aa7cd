"""The one table of settings. The file, its checks and the settings screen all go by it."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, NamedTuple

from core.policy import OffenceLevel, Policy
from core.user import value_kinds as kinds
from core.user.system import locale_language, locale_name
from core.user.value_kinds import SWITCH, ValueKind, count, milliseconds, one_of
from models.text.dialects import AMERICAN, BRITISH, dialect_of_locale

SWITCH_MODES = {
    "off": "Keyboard",
    "grid": "Scanning",
    "colours": "Colours",
    "pointer": "Pointer",
}
# By a setting's name, or as `table.entry`: its new value, or None for the usual one.
Changes = dict[str, Any]


class Group(StrEnum):
    """The pages of the settings screen."""

    SCREEN = "Screen"
    TYPING = "Typing"
    SUGGESTIONS = "Suggestions"
    SPEECH = "Speech"
    ACCESS = "Switches, pointers"
    WORDS = "Language, safe mode"
    OTHER = "Other"


class Setting(NamedTuple):
    """How one setting is shown, and what it may be."""

    group: Group
    label: str
    kind: ValueKind
    meaning: str
    may_lock_out: bool = False  # a wrong value could leave the user with no way to press anything


def _setting(default: Any, *described: Any, may_lock_out: bool = False) -> Any:
    copy, setting = type(default), Setting._make((*described, may_lock_out))
    return field(default_factory=lambda: copy(default), metadata={"setting": setting})


@dataclass(frozen=True)
class Settings:
    """Every setting, with its default and its `Setting`."""

    theme: str = _setting(
        "dark",
        Group.SCREEN,
        "Colours",
        one_of({"dark": "Dark", "light": "Light", "high-contrast": "High contrast"}),
        "The theme of the screen. There are no colours if NO_COLOR is set",
    )
    list_place: str = _setting(
        "fixed",
        Group.SCREEN,
        "Place of the list",
        one_of({"fixed": "At the foot", "cursor": "By the cursor"}),
        "Where the suggested words are listed",
    )
    ghost_text: bool = _setting(
        True, Group.SCREEN, "Faint word", SWITCH, "Show the best word faintly at the cursor"
    )
    underline_doubts: bool = _setting(
        True, Group.SCREEN, "Underlines", SWITCH, "Underline words that may be misspelt"
    )
    start_in: str = _setting(
        "editor",
        Group.SCREEN,
        "Start in",
        one_of({"editor": "The editor", "talk": "Talk mode"}),
        "What opens when you run `foreword` and name no file",
    )

    ignore_repeats_ms: int = _setting(
        0,
        Group.TYPING,
        "Tremor filter",
        milliseconds(5000, "Off", 100, 200, 300, 500, 800, 1200),
        "Ignore a key that comes again this soon, from a tremor or a held key",
    )
    automatic_space: bool = _setting(
        True, Group.TYPING, "Automatic space", SWITCH, "A word that you take brings its own space"
    )
    typed_capitals: str = _setting(
        "auto",
        Group.TYPING,
        "Capitals without Shift",
        one_of({"auto": "In talk and with switches", "on": "Always", "off": "Never"}),
        "Give capitals to a sentence's first letter and to i as you type them",
    )
    digits_pick: bool = _setting(
        False,
        Group.TYPING,
        "Digits take words",
        SWITCH,
        "The keys 1 to 5 take the listed words. Esc 9 then types a number",
    )
    reflow_width: int = _setting(
        0,
        Group.TYPING,
        "Width to rewrap to",
        kinds.number(0, 1000, {0: "The text's own"} | {n: str(n) for n in (60, 72, 80, 100, 120)}),
        "The columns that rewrapping fills. At 0 it is the text's own width, or else 80",
    )

    suggestions: int = _setting(
        5,
        Group.SUGGESTIONS,
        "Words listed",
        count(1, 5, 1, 2, 3, 4, 5),
        "How many words are listed",
    )
    phrases: bool = _setting(
        True, Group.SUGGESTIONS, "Phrase", SWITCH, "Offer a phrase beside the words"
    )
    sentence_capitals: bool = _setting(
        True,
        Group.SUGGESTIONS,
        "Capital to start with",
        SWITCH,
        "Offer the first word of a sentence with a capital",
    )
    fresh_words_ms: int = _setting(
        1000,
        Group.SUGGESTIONS,
        "Replace passed words",
        milliseconds(60_000, "Never", 500, 1000, 2000, 4000),
        "A word that you type past gives way to another, if it was on show for this long",
    )

    voice: str = _setting(
        "",
        Group.SPEECH,
        "Voice",
        kinds.VOICE,
        "A natural voice is downloaded once. The system's voice stands in if it fails",
    )
    speech_rate: int = _setting(
        100,
        Group.SPEECH,
        "Rate",
        kinds.percent(50, 200, 60, 70, 80, 90, 100, 115, 130, 150),
        "How fast the voice speaks",
    )
    speech_volume: int = _setting(
        100,
        Group.SPEECH,
        "Volume",
        kinds.percent(10, 100, 20, 40, 60, 80, 100),
        "How loud the voice is. A call for help has its alarm at full volume",
    )
    pinned_phrases: list[str] = _setting(
        [],
        Group.SPEECH,
        "Pinned phrases",
        kinds.WORDS,
        "Phrases of the bank that talk mode offers while nothing is typed",
    )
    echo: str = _setting(
        "off",
        Group.SPEECH,
        "Echo",
        one_of({"off": "Off", "words": "Words", "sentences": "Sentences"}),
        "Speak each word or each sentence as you finish it",
    )
    speech_command: list[str] = _setting(
        [],
        Group.SPEECH,
        "Speech program",
        kinds.COMMAND,
        "A program that speaks its standard input, and its arguments",
    )

    switches: str = _setting(
        "off",
        Group.ACCESS,
        "Way of pressing",
        one_of(SWITCH_MODES),
        "Scanning is for one switch or two, colours for two, and pointer for a head or eye pointer",
        may_lock_out=True,
    )
    switch_keys: list[str] = _setting(
        ["space", "enter"],
        Group.ACCESS,
        "Switches",
        kinds.SWITCH_KEYS,
        "The key that the first switch sends, and the second's if there is one",
        may_lock_out=True,
    )
    step_ms: int = _setting(
        1200,
        Group.ACCESS,
        "Scan step",
        milliseconds(60_000, "By switch", 400, 600, 800, 1000, 1200, 1500, 2000, 2500, 3000, 5000),
        "How long each row or key stays lit. With two switches, the first can move the light",
        may_lock_out=True,
    )
    first_step_ms: int = _setting(
        600,
        Group.ACCESS,
        "Extra at first",
        milliseconds(60_000, "None", 300, 600, 1000, 1500, 2000, 3000),
        "Extra time for the first row or key of a scan",
        may_lock_out=True,
    )
    row_rounds: int = _setting(
        2,
        Group.ACCESS,
        "Rounds of a row",
        count(1, 100, 1, 2, 3, 4, 6),
        "How many times a row's keys are gone through before the row is left",
    )
    rest_rounds: int = _setting(
        3,
        Group.ACCESS,
        "Rounds before a rest",
        count(1, 1000, 1, 2, 3, 5, 10, 100),
        "How many rounds with no press come before the scan rests",
    )
    bounce_ms: int = _setting(
        150,
        Group.ACCESS,
        "Double presses",
        milliseconds(5000, "Count twice", 80, 150, 250, 400, 600, 1000),
        "Presses of a switch that are closer together than this count once",
        may_lock_out=True,
    )
    dwell_ms: int = _setting(
        0,
        Group.ACCESS,
        "Resting time",
        milliseconds(60_000, "Usual", 500, 700, 1000, 1500, 2000, 3000),
        "How long the pointer must rest on a key to choose it."
        " At 0, that is a second for a pointer alone, and never beside switches",
        may_lock_out=True,
    )

    language: str = _setting(
        "auto",
        Group.WORDS,
        "Language",
        kinds.LANGUAGE,
        "Keep to one of the installed languages, or follow that of each paragraph",
    )
    spelling: str = _setting(
        "auto",
        Group.WORDS,
        "Spelling",
        one_of({"auto": "Follow mine", BRITISH: "British", AMERICAN: "American"}),
        "Keep to one kind of English, or follow the text and your earlier writing",
    )
    safe_mode_off: str = _setting(
        "swearing",
        Group.WORDS,
        "With safe mode off",
        one_of({"swearing": "Swearing", "everything": "Slurs too"}),
        "What is offered once safe mode is turned off",
    )
    safe_mode_allow: list[str] = _setting(
        [], Group.WORDS, "Words let through", kinds.WORDS, "Words that safe mode lets through"
    )
    safe_mode_add: list[str] = _setting(
        [], Group.WORDS, "Words kept out", kinds.WORDS, "More words for safe mode to keep out"
    )

    model: str = _setting(
        "",
        Group.OTHER,
        "Your own model",
        kinds.FOLDER,
        "The folder of a model from `foreword train`. It is used from the next start",
    )
    format: int = _setting(
        1,
        Group.OTHER,
        "File format",
        ValueKind("1", lambda value: value == 1, {1: "1"}),
        "The version of the settings file's format",
    )

    # Tables come last, as they must in a file.
    replies: dict[str, str] = _setting(
        {}, Group.SPEECH, "Your quick replies", kinds.REPLIES, "What talk mode says at one key"
    )
    pronunciations: dict[str, str] = _setting(
        {},
        Group.SPEECH,
        "Pronunciations",
        kinds.PRONUNCIATIONS,
        "Words that the voice says wrongly, each spelt as it sounds",
    )
    spare_switches: dict[str, str] = _setting(
        {},
        Group.ACCESS,
        "Spare switches",
        kinds.SPARE_SWITCHES,
        "A switch or a key that calls for help, or says a phrase, on every screen",
    )
    abbreviations: dict[str, str] = _setting(
        {},
        Group.SUGGESTIONS,
        "Abbreviations",
        kinds.ABBREVIATIONS,
        "Short words that offer a longer text, such as addr for your address",
    )
    keys: dict[str, str | list[str]] = _setting(
        {}, Group.TYPING, "Your keys", kinds.KEYS, "The key of each action in the editor"
    )
    talk_keys: dict[str, str | list[str]] = _setting(
        {},
        Group.TYPING,
        "Your keys in talk mode",
        kinds.KEYS,
        "The key of each action in talk mode",
    )

    def changed(self, changes: Changes) -> "Settings":
        """These settings with some changes, which are not checked."""
        settings = self
        for path, value in changes.items():
            name, _, entry = path.partition(".")
            if entry:
                others = {each: v for each, v in getattr(settings, name).items() if each != entry}
                value = others if value is None else others | {entry: value}
            elif value is None:
                value = getattr(Settings(), name)
            settings = replace(settings, **{name: value})
        return settings

    @property
    def usual_language(self) -> str:
        """The code of the pinned language, or else of the computer's, which may be unknown here."""
        return locale_language() if self.language == "auto" else self.language

    def level(self, safe_mode: bool) -> OffenceLevel:
        """What may be offered, with safe mode on or off."""
        return OffenceLevel.SAFE if safe_mode else OffenceLevel[self.safe_mode_off.upper()]

    def gives_capitals(self, *, is_talk: bool) -> bool:
        """Whether typed letters get their capitals, in talk mode or in the editor."""
        if self.typed_capitals != "auto":
            return self.typed_capitals == "on"
        return self.sentence_capitals and (is_talk or self.switches != "off")

    def policy(self, level: OffenceLevel, *, is_watched: bool = False) -> Policy:
        """The policy that these settings ask for.

        `is_watched` says that a person reads the lists, so their time on show counts.
        """
        policy = Policy(**self.policy_fields(level))
        return policy if is_watched else replace(policy, fresh_seconds=None)

    def policy_fields(self, level: OffenceLevel, *, is_talk: bool = False) -> dict[str, Any]:
        """Those fields of a policy that settings decide, for lists that a person reads."""
        return {
            "level": level,
            "allowed": tuple(self.safe_mode_allow),
            "offensive": tuple(self.safe_mode_add),
            "abbreviations": tuple(self.abbreviations.items()),
            "sentence_capitals": self.sentence_capitals,
            "typed_capitals": self.gives_capitals(is_talk=is_talk),
            "automatic_space": self.automatic_space,
            "reflow_width": self.reflow_width,
            "fresh_seconds": self.fresh_words_ms / 1000 or None,
            "spelling": None if self.spelling == "auto" else self.spelling,
            "local_spelling": dialect_of_locale(locale_name()),
        }


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}
