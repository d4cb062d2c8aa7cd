"""The queue, with voices that the test steps by hand, so that no result rests on timing."""

import queue
import threading

from hypothesis import given, settings
from hypothesis import strategies as st

from core.speech.queue import REST_SECONDS, SpeechQueue
from core.speech.utterance import Delivery, Urgency, Utterance
from core.speech.voice import VoiceError, VoiceHungError
from models.language import Language
from tests.support import eventually

ENGLISH = Language()


class Room:
    """Two voices. Each goes on speaking until the test says how its utterance ends."""

    def __init__(self):
        self.heard, self.signs, self.speakers, self.now = [], [], [], 0
        self.speaking = None
        self._endings = queue.Queue()
        methods = ({"say": self._voice(name), "speaks": bool} for name in ("chosen", "system"))
        voices = [type("Voice", (), each)() for each in methods]
        self.queue = SpeechQueue(voices, lambda: self.now)

    def _voice(self, name):
        def say(_, text, _language, cut_off):
            self.speaking = threading.Event(), text, cut_off
            ending = None
            while ending is None and not cut_off.is_set():
                try:
                    ending = self._endings.get(timeout=0.001)
                except queue.Empty:
                    continue
            (done, *_), self.speaking = self.speaking, None
            if ending == "whole":
                self.heard.append(text)
                self.speakers.append(name)
            done.set()
            if ending in ("fails", "hangs", "crashes"):
                errors = {"fails": VoiceError, "hangs": VoiceHungError, "crashes": KeyError}
                raise errors[ending](ending)
            return ending == "whole"

        return say

    def settle(self):
        def is_steady():
            speaking = self.speaking
            return (speaking and not speaking[2].is_set()) or not self.queue.unsaid

        eventually(is_steady, pause=0.0005)

    def add(self, text, urgency=Urgency.MESSAGE):
        def follow(utterance):
            if utterance.delivery == Delivery.FAILED:
                self.signs.append(text)

        utterance = Utterance(text, ENGLISH, urgency, follow)
        self.queue.add(utterance)
        self.settle()
        return utterance

    def end(self, ending):
        if speaking := self.speaking:
            self._endings.put(ending)
            speaking[0].wait()
            self.settle()

    def finish(self):
        while self.queue.unsaid:
            self.end("whole")


def test_a_reply_goes_next_and_cuts_nothing():
    room = Room()
    room.add("Do not give me the morphine yet")
    room.add("I am allergic")
    room.add("Yes", Urgency.REPLY)
    room.add("Wait", Urgency.REPLY)
    room.finish()
    assert room.heard == ["Do not give me the morphine yet", "Yes", "Wait", "I am allergic"]


def test_only_the_call_interrupts_and_what_it_cut_is_said_again():
    room = Room()
    cut = room.add("A long story")
    room.add("Help", Urgency.CALL)
    assert (room.speaking[1], cut.delivery) == ("Help", Delivery.WAITING)
    room.add("Wait", Urgency.REPLY)
    room.add("Help again", Urgency.CALL)
    assert room.speaking[1] == "Help"
    room.finish()
    assert room.heard == ["Help", "Help again", "A long story", "Wait"]


def test_a_voice_that_has_hung_rests_and_is_then_tried_again():
    room = Room()
    room.add("one")
    room.end("hangs")
    second = room.add("two")
    room.finish()
    room.now = REST_SECONDS
    room.add("three")
    room.finish()
    assert (room.speakers, second.problem) == (["system", "system", "chosen"], "hangs")


EVENTS = [*["message"] * 3, "reply", "call", "stop", "whole", "whole", "fails", "hangs", "crashes"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(EVENTS), max_size=30))
def test_all_that_is_not_stopped_is_heard_whole_and_in_order_or_becomes_a_sign(events):
    room, said, stopped = Room(), [], []
    for number, event in enumerate(events):
        if event.upper() in Urgency.__members__:
            before = room.speaking
            said.append(room.add(f"{event} {number}", Urgency[event.upper()]))
            if before and (event != "call" or before[1].startswith("call")):
                assert room.speaking is before
            elif event == "call":
                assert room.speaking[1] == said[-1].text
        elif event == "stop":
            stopped += [each for each in said if not each.delivery.is_final]
            room.queue.stop_all()
            room.settle()
            assert room.speaking is None
        else:
            room.end(event)
    room.finish()
    due = [each.text for each in said if each not in stopped]
    assert sorted(room.heard + room.signs) == sorted(due)
    for kind in ("message", "reply", "call"):
        heard = [text for text in room.heard if text.startswith(kind)]
        assert heard == [text for text in due if text.startswith(kind) and text not in room.signs]
    for each in said:
        expected = Delivery.SPOKEN if each.text in room.heard else Delivery.FAILED
        assert each.delivery == (Delivery.STOPPED if each in stopped else expected)
