"""The natural voice. Piper and the sound device are stood in for, but in the `hub` test."""

import hashlib
import os
import signal
import wave

import pytest

from core.speech.manner import Manner, as_pronounced
from core.speech.natural import installation, process
from core.speech.queue import SpeechQueue
from core.speech.system_voice import SystemVoice, _espeak_arguments
from core.speech.utterance import Delivery, Urgency, Utterance
from core.speech.voices import Voices
from core.user.settings import Settings
from core.user.settings_file import load_settings
from models.hub.files import HubFile, Release
from models.language import Language
from models.packed import packed_codes
from models.voices import VoiceModel, offered_voices, voices_for
from tests.support import eventually, keys, posix_only, run
from tests.tui.screen.test_settings_screen import change

pytest.importorskip("piper")
NAME, ENGLISH = "en_US-john-medium", Language()
# The real worker, whose "sound" is the text's bytes, and whose device writes that to a log.
WORKER = """
import os, pathlib, sys, time, types
from core.speech.natural import worker
log = pathlib.Path(sys.argv[1]).with_name("log")
def note(line):
    with log.open("a") as file: file.write(line + "\\n")
def synthesize(text, config):
    yield types.SimpleNamespace(audio_int16_bytes=f"{text} {config.length_scale}".encode())
def play(pieces, rate, stop):
    text = b"".join(pieces).rstrip(b"\\0").decode()
    note(f"begun {text}")
    while "slow" in text and not stop.is_set(): time.sleep(0.01)
    if "deaf" in text: raise worker.ForewordError("no sound device answers")
    note(f"{'cut' if stop.is_set() else 'heard'} {text}")
config = types.SimpleNamespace(length_scale=1, sample_rate=100)
voice = types.SimpleNamespace(config=config, synthesize=synthesize)
worker.load = lambda _: note("loaded") or voice
worker.play = play
worker.main(sys.argv[1])
"""


class Room:
    def __init__(self, **settings):
        self.voices = Voices(Settings(voice=NAME, **settings))
        self.queue = SpeechQueue(self.voices.in_order)

    def say(self, text, language=ENGLISH, urgency=Urgency.MESSAGE):
        self.queue.add(utterance := Utterance(text, language, urgency))
        return utterance

    @property
    def log(self):
        file = installation.model_file(NAME).with_name("log")
        return file.read_text().splitlines() if file.exists() else []


@pytest.fixture
def by_system(monkeypatch):
    said = []
    monkeypatch.setattr(SystemVoice, "say", lambda _, text, *__: said.append(text) or True)
    return said


@pytest.fixture
def room(monkeypatch, by_system):
    model = installation.model_file(NAME)
    model.parent.mkdir(parents=True)
    model.touch()
    popen = process.processes.subprocess.Popen
    monkeypatch.setattr(
        process.processes.subprocess,
        "Popen",
        lambda command, **options: popen([command[0], "-c", WORKER, command[-1]], **options),
    )
    room = Room(speech_rate=50)
    yield room
    room.voices.close()


def test_the_voice_is_loaded_once_and_a_call_cuts_a_message_off(room, by_system):
    room.say("one")
    slow = room.say("slow")
    eventually(lambda: "begun slow 2.0" in room.log)
    room.say("help", urgency=Urgency.CALL)
    eventually(lambda: room.log.count("begun slow 2.0") == 2)
    room.queue.stop(slow)
    eventually(lambda: room.log.count("cut slow 2.0") == 2)
    ends = [line for line in room.log if not line.startswith("begun")]
    assert ends == ["loaded", "heard one 2.0", "cut slow 2.0", "heard help 2.0", "cut slow 2.0"]
    assert by_system == []


@posix_only
def test_killing_the_voices_process_loses_no_message(room, by_system):
    said = [room.say("slow"), room.say("next")]
    eventually(lambda: "begun slow 2.0" in room.log)
    os.kill(room.voices.natural.load(ENGLISH)._process.pid, signal.SIGKILL)
    room.queue.wait()
    assert [each.delivery for each in said] == [Delivery.SPOKEN] * 2
    assert (by_system, room.log[-1]) == (["slow"], "heard next 2.0")
    assert said[0].problem == "the natural voice stopped"


@pytest.mark.parametrize(("text", "cause"), [("deaf", "no sound device"), ("slow", "hung")])
def test_the_systems_voice_says_what_the_natural_one_cannot(
    room, by_system, monkeypatch, text, cause
):
    monkeypatch.setattr(process, "seconds_allowed", lambda text, _: 0.2 if text == "slow" else 60)
    said = room.say(text)
    room.queue.wait()
    assert by_system == [text]
    assert cause in said.problem


def test_another_language_goes_to_the_systems_voice_with_no_complaint(room, by_system):
    said = room.say("hola", Language("es"))
    room.queue.wait()
    assert (by_system, said.problem, room.log) == (["hola"], "", [])


def test_a_voice_that_is_not_here_says_how_to_get_it(by_system):
    said = (room := Room()).say("Hello")
    room.queue.wait()
    assert (by_system, f"voice install {NAME}" in said.problem) == (["Hello"], True)


def test_brackets_are_text_and_no_instruction_to_piper(room):
    room.say("[[a]]")
    room.queue.wait()
    assert room.log[-1] == "heard [ [ a]] 2.0"


def test_a_negation_is_said_in_full_unless_it_asks_a_question(room):
    room.say("I won’t, it isn't and I CAN'T. Won't you?")
    room.queue.wait()
    assert room.log[-1] == "heard I will not, it is not and I cannot. Won't you? 2.0"


def test_a_price_is_said_with_its_currency_after_it():
    said = as_pronounced("$40, £4.50, €1, $1,200.05. $2.5k or $3 million", ENGLISH, {})
    assert said == "40 dollars, 4 pounds 50, 1 euro, 1,200 dollars 5. $2.5k or 3 million dollars"


def test_pronunciations_change_whole_words_and_never_a_negation(open_talk, heard):
    sounds = {"Siobhan": "shiv-awn", "can": "kan", "Dr.": "doctor"}
    assert as_pronounced("SIOBHAN's can, can't, cane, Dr. Li", ENGLISH, sounds) == (
        "shiv-awn's kan, can't, cane, doctor Li"
    )
    keys(talk := open_talk(pronunciations=sounds), "Hi Siobhan\n")
    assert (heard, talk.conversation.history[0].text) == (["Hi shiv-awn"], "Hi Siobhan")


def test_the_rate_and_the_volume_reach_the_systems_voice():
    assert _espeak_arguments(ENGLISH, Manner(0.8, 0.5))[1:5] == ["-s", "140", "-a", "50"]


def test_every_language_with_a_model_has_a_pinned_voice():
    assert all(map(voices_for, ("en", *packed_codes())))
    assert all(file.md5 for each in offered_voices().values() for file in each.release.files)


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_voice_is_installed_on_the_screen_only_if_it_is_whole(editor, monkeypatch, is_damaged):
    files = tuple(
        HubFile(f"en/{NAME}{end}", 2, md5=hashlib.md5(b"ok").hexdigest())
        for end in (".onnx", ".onnx.json")
    )
    monkeypatch.setitem(
        offered_voices(), NAME, VoiceModel(NAME, "John", "", Release("a", "b", files))
    )
    monkeypatch.setattr(Voices, "get_ready", lambda *_: None)
    download = installation.model_file(NAME).parent.with_name(f"{NAME}.download")
    download.mkdir(parents=True)
    for file in files:  # as an earlier try left them, so that nothing is fetched
        (download / file.name[3:]).write_bytes(b"no" if is_damaged else b"ok")
    change(editor, "voice", "John")
    eventually(lambda: editor.notices.dialog.title != "Downloading")
    assert installation.model_file(NAME).exists() == (load_settings().voice == NAME) != is_damaged
    assert ("checksum" in "".join(editor.notices.dialog.body)) == is_damaged


@pytest.mark.hub
def test_a_real_voice_is_installed_records_a_message_and_is_removed(tmp_path):
    assert run("voice", "install", "john")[0] == 0
    assert "in use" in run("voice", "list", "--language", "en")[1]
    seconds = []
    for rate in (100, 50):
        run("config", "set", "speech_rate", rate)
        assert run("voice", "say", "Could you turn me over?", "-o", tmp_path / "a.wav")[0] == 0
        with wave.open(str(tmp_path / "a.wav")) as sound:
            seconds.append(sound.getnframes() / sound.getframerate())
    assert 0.8 < seconds[0] < seconds[1] / 1.2
    assert run("voice", "remove")[0] == 0
    assert (load_settings().voice, installation.installed_voices()) == ("", [])
