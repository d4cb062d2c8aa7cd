"""Speech programs, through scripts that behave as the real ones do."""

import sys
import threading
from pathlib import Path

import pytest

from core.speech import program, system_voice
from core.speech.chosen_voice import ChosenVoice
from core.speech.queue import SpeechQueue
from core.speech.system_voice import SystemVoice, _installed
from core.speech.utterance import Delivery, Utterance
from core.speech.voice import VoiceError
from models.language import Language
from tests.support import eventually, home_bytes, install_program, posix_only

pytestmark = posix_only

# As its makers release it, from 1.50 to 1.52.
ESPEAK = "open(os.environ['HEARD'], 'a').write(sys.stdin.read()[:-1])"
SAY = """
if sys.argv[1:] == ["-v", "?"]:
    print('''Albert              en_US    # Hello! My name is Albert.
Alva                sv_SE    # Hej! Jag heter Alva.
Bad News            en_US    # Hello! My name is Bad News.
Eddy (Spanish (Spain)) es_ES    # Hola.
Paulina             es_MX    # Hola.
Mónica              es_ES    # Hola.
Samantha            en_US    # Hello!''')
else:
    open(os.environ['HEARD'], 'w').write(" ".join(sys.argv[1:]))
"""
PLAYER = """
import os, time
open(os.environ['HEARD'], 'w').write(str(os.getpid()))
while not os.path.exists(os.environ['HEARD'] + '.go'): time.sleep(0.01)
open(os.environ['HEARD'], 'w').write('all of it')
"""
PIPER_WITH_A_PLAYER = f"""
player = subprocess.Popen([sys.executable, "-c", {PLAYER!r}], stderr=subprocess.DEVNULL)
player.wait(timeout=float(sys.argv[1]))
"""
PIPER_WITHOUT_A_PLAYER = """
open("output.wav", "w").write(sys.stdin.read())
print("WARNING:__main__:Audio playback is not available (ffplay). Writing audio to output.wav.",
      file=sys.stderr)
"""


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch, home):
    monkeypatch.setattr(system_voice, "_installed", _installed)
    system_voice._mac_voices.cache_clear()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HEARD", str(tmp_path / "heard"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "bin"


def start(text, *command):
    queue = SpeechQueue([ChosenVoice(command), SystemVoice()] if command else [SystemVoice()])
    utterance = Utterance(text, Language())
    queue.add(utterance)
    return queue, utterance


def spoken(text, *command):
    queue, utterance = start(text, *command)
    queue.wait()
    return utterance


def test_the_last_letter_is_not_lost(programs):
    install_program(programs, "espeak-ng", ESPEAK)
    assert spoken("I can't").delivery == Delivery.SPOKEN
    assert Path("heard").read_text() == "I can't"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "piper is not installed"),
        ("sys.exit(3)", "piper failed (status 3)"),
        ("time.sleep(600)", "piper hung"),
        (PIPER_WITHOUT_A_PLAYER, "playback is not available (ffplay)"),
    ],
)
def test_the_systems_voice_takes_over(programs, monkeypatch, tmp_path, source, cause):
    if cause == "piper hung":
        limits = iter([0.3, 60])
        monkeypatch.setattr(program, "seconds_allowed", lambda *_: next(limits))
    install_program(programs, "espeak-ng", ESPEAK)
    if source:
        install_program(programs, "piper", source)
    utterance = spoken("walnut cake", "piper")
    assert (utterance.delivery, Path("heard").read_text()) == (Delivery.SPOKEN, "walnut cake")
    assert cause in utterance.problem
    assert not list(tmp_path.rglob("*.wav"))
    assert b"walnut" not in home_bytes(tmp_path / "home")


def test_the_queue_goes_on_after_every_voice_has_hung(programs, monkeypatch):
    monkeypatch.setattr(program, "seconds_allowed", lambda text, _: 0.3 if text == "one" else 60)
    install_program(programs, "espeak-ng", "time.sleep(600 if 'one' in input() else 0)")
    queue, first = start("one")
    second = Utterance("two", Language())
    queue.add(second)
    queue.wait()
    assert (first.delivery, second.delivery) == (Delivery.FAILED, Delivery.SPOKEN)


def test_the_wait_fits_the_text():
    at_sixty_words_a_minute = 200
    assert program.seconds_allowed("hello " * 200) > at_sixty_words_a_minute
    assert program.seconds_allowed("Yes") < 10


def test_a_player_that_outlasts_piper_is_heard_out(programs):
    install_program(programs, "piper", PIPER_WITH_A_PLAYER)
    queue, utterance = start("A long message", "piper", "0")
    eventually(Path("heard").exists)
    threading.Event().wait(0.5)  # for piper to give up
    assert utterance.delivery == Delivery.SPEAKING
    Path("heard.go").touch()
    queue.wait()
    assert (utterance.delivery, utterance.problem) == (Delivery.SPOKEN, "")
    assert Path("heard").read_text() == "all of it"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_stopping_reaches_the_player(programs):
    install_program(programs, "piper", PIPER_WITH_A_PLAYER)
    queue, utterance = start("A long message", "piper", "600")
    eventually(lambda: Path("heard").exists() and Path("heard").read_text())
    queue.stop_all()
    queue.wait()
    eventually(lambda: not Path(f"/proc/{Path('heard').read_text()}/cwd").exists())
    assert utterance.delivery == Delivery.STOPPED


def test_a_program_gets_no_telemetry_and_still_finds_files_beside_the_user(programs, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    Path("voice.onnx").write_text("my voice ")
    said = "open(sys.argv[1]).read() + os.environ['ORT_DISABLE_TELEMETRY']"
    install_program(programs, "piper", f"open(os.environ['HEARD'], 'w').write({said})")
    spoken("Hello", "bin/piper", "voice.onnx")
    assert Path("heard").read_text() == "my voice 1"


def test_a_program_that_logs_its_text_has_not_complained(programs):
    install_program(programs, "piper", "print('Saying', input(), file=sys.stderr)")
    assert spoken("I can't find it", "piper").delivery == Delivery.SPOKEN


@pytest.mark.parametrize(
    ("locale", "code", "arguments"),
    [
        ("en_GB.UTF-8", "es", "-v Mónica"),
        ("en_MX.UTF-8", "es", "-v Paulina"),
        ("C.UTF-8", "sv", "-v Alva"),
        ("sv_SE.UTF-8", "en", "-v Samantha"),
        ("sv_SE.UTF-8", "sv", ""),
    ],
)
def test_a_mac_voice_is_chosen_from_what_say_lists(programs, monkeypatch, locale, code, arguments):
    monkeypatch.setenv("LC_ALL", locale)
    install_program(programs, "say", SAY)
    assert SystemVoice().say("Hej", Language(code), threading.Event())
    assert Path("heard").read_text() == arguments


def test_a_language_that_a_mac_lacks_is_named(programs):
    install_program(programs, "say", SAY)
    with pytest.raises(VoiceError, match="no Icelandic voice"):
        SystemVoice().say("Já", Language("is"), threading.Event())
