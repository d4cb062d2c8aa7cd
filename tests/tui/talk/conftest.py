import pytest

from core.policy import Level
from core.session import Session
from core.user.settings import Settings
from tui.talk.talk import Talk


@pytest.fixture
def open_talk(engine):
    opened = []

    def start(**entries):
        engine.your_words.finish()
        settings = Settings(**entries)
        opened.append(Talk(Session(engine, settings.policy(Level.SAFE)), settings))
        return opened[-1]

    yield start
    for each in opened:
        each.close()


@pytest.fixture
def talk(open_talk, heard):
    return open_talk()
