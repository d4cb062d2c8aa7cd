"""Neural mode on the screen: an offer, a download, and then a switch."""

from functools import partial

from core.large_model import installation, machine
from core.large_model.clients import BackgroundClient
from core.large_model.installer import Installer
from core.session import Session
from core.translation import tr
from core.user.state import load_state, remember
from models.errors import ForewordError
from models.hub.files import hub_host
from models.language import catalogue
from models.large_model.sizes import SIZES, Size, languages_of
from tui.screen.dialog import Choice, Dialog
from tui.screen.notices import Notices

NEURAL = frozenset({"neural"})


class NeuralMode:
    """Offers, downloads and switches the large model, for the mode that has the screen."""

    def __init__(self, session: Session, notices: Notices) -> None:
        self._session = session
        self._notices = notices
        self._client: BackgroundClient | None = None
        self._installer: Installer | None = None
        self._is_offer_due = False
        client = session.workspace.large_model
        if isinstance(client, BackgroundClient):
            self._client = client
            client.listen(on_failure=notices.tell, on_ready=notices.redraw)
            is_due = not load_state().neural_offered or installation.has_unfinished_download()
            self._is_offer_due = is_due and not installation.is_installed()

    @property
    def is_on_offer(self) -> bool:
        return self._is_offer_due and bool(self._sizes_that_help)

    @property
    def is_possible(self) -> bool:
        return self._client is not None

    @property
    def is_on(self) -> bool:
        policy = self._session.policy
        return NEURAL.isdisjoint(policy.paused)

    @property
    def mark(self) -> str:
        """What the status line says of it, if anything."""
        if self._installer and self._installer.is_running:
            return f"Neural {min(self._installer.percent, 99)}%"
        client = self._client
        if not (client and self.is_on and self._code in client.languages) or client.has_failed:
            return ""
        return tr("Neural") if client.is_ready else tr("Neural…")

    def follow(self, session: Session) -> None:
        """Show and switch neural mode for another session, whose mode now has the screen."""
        self._session = session

    def start(self) -> None:
        """Load the model, unless it is switched off or loaded already."""
        if self._client and self.is_on:
            self._client.start()

    def act(self) -> None:
        """Do what its key does: offer the model, stop its download, or switch it on or off."""
        installation.require_libraries()
        if not self._client:
            raise ForewordError(tr("This --method has no neural mode"))
        if self._installer and self._installer.is_running:
            going_on = Choice("g", tr("Go on"), lambda: None)
            stop = Choice("s", tr("Stop for now"), self._stop_download)
            self._notices.ask(Dialog(tr("Downloading"), choices=[going_on, stop]))
        elif self._session.policy.language and not self._sizes_that_help:
            raise ForewordError(f"Neural mode does not help in {self._session.model.language.name}")
        elif self._client.has_failed or not installation.is_installed() or self._needs_larger:
            self._notices.ask(self._offer())
        else:
            self._switch(not self.is_on)
            remember(neural=self.is_on)

    def offer_if_due(self) -> Dialog | None:
        """The offer of the model, unless it is here or on its way, or could be of no use."""
        is_coming = self._installer and self._installer.is_running
        is_wanted = self._client and self._sizes_that_help and not installation.is_installed()
        return self._offer() if is_wanted and not is_coming else None

    def close(self) -> None:
        """Stop any download, and the model's process."""
        if self._installer:
            self._installer.cancel()
        if self._client:
            self._client.close()

    @property
    def _code(self) -> str:
        return self._session.model.language.code

    @property
    def _sizes_that_help(self) -> list[str]:
        return [name for name in SIZES if self._code in languages_of(name)]

    @property
    def _needs_larger(self) -> bool:
        """Whether the language is pinned, and only another size than the installed one helps."""
        return bool(self._session.policy.language) and self._code not in installation.languages()

    def _switch(self, is_on: bool) -> None:
        paused = self._session.policy.paused - NEURAL
        self._session.change_policy(paused=paused if is_on else paused | NEURAL)
        self.start()

    def _offer(self) -> Dialog:
        names = self._sizes_that_help or list(SIZES)
        best = machine.recommended(names)
        choices = [
            Choice(str(key), _label(name, is_best=name == best), partial(self._download, size))
            for key, (name, size) in enumerate(SIZES.items(), 1)
            if name in names
        ]
        body = [
            tr(
                "Its model comes once from {host} (SmolLM2, Apache 2.0). Nothing that you write"
                " is sent. The best size here is the largest that keeps up with two keys a second.",
                host=hub_host(),
            ),
            *map(_description, names),
        ]
        # A stray Enter, or a stray press of a switch, must not fetch anything.
        return Dialog(
            tr("Neural mode"), body, [Choice("n", tr("No thanks"), self._decline), *choices]
        )

    def _download(self, size: Size) -> None:
        installation.check_room(size)
        self._note_answer()
        assert self._client
        model, redraw = self._client.model_path, self._notices.redraw
        self._installer = Installer(size.release.name, model, redraw, self._finish)

    def _decline(self) -> None:
        self._note_answer()
        installation.discard_download()

    def _note_answer(self) -> None:
        self._is_offer_due = False
        remember(neural_offered=True)

    def _stop_download(self) -> None:
        if self._installer and self._installer.is_running:
            self._installer.cancel()
            self._notices.tell(tr("Stopped. What has come is kept, to go on from"))

    def _finish(self, problem: str) -> None:
        if problem:
            self._notices.tell(f"No neural mode yet: {problem}")
        else:
            self._notices.later(self._use_new_model)

    def _use_new_model(self) -> None:
        assert self._client
        self._client.restart()
        self._switch(True)


def _description(name: str) -> str:
    size = SIZES[name]
    others = ", ".join(tr(catalogue()["known"][code]["name"]) for code in size.languages)
    gain = tr("{percent}% fewer keys in English", percent=size.gain)
    if others:
        gain += ", " + tr("and helps in {languages}", languages=others)
    needs = machine.needs(size, installation.downloaded_bytes(size.release))
    return f"{tr(name.capitalize())}: {gain}; {needs}."


def _label(name: str, *, is_best: bool) -> str:
    size, label = SIZES[name], tr(name.capitalize())
    if machine.lack(size, installation.downloaded_bytes(size.release)):
        return tr("{size} (no room)", size=label)
    return tr("{size} (best here)", size=label) if is_best else label
