"""Suggesting words for one document."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from core.editing.place import Place
from core.editing.spacing import spacer_for
from core.offer import Offer
from core.policy import Policy
from core.prediction.predictor import Alternatives, Predictor
from core.prediction.ranking.ranker import Ranker
from core.prediction.sources.style import check_style
from core.reading.context import Context, context_of
from core.suggestion import Doubt, Suggestion
from core.workspace import Workspace
from models.model import Model


class Session:
    """Gives an `Offer` for each place in one document. Any thread may call it.

    It owns the document's policy, and all that has been read of the document.
    """

    def __init__(
        self,
        workspace: Workspace,
        policy: Policy = Policy(),  # noqa: B008 (it is frozen)
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.workspace, self.clock = workspace, clock
        self._policy = policy
        self._lock = threading.Lock()
        self._predictors: dict[str, Predictor] = {}  # by language
        self._predictor = self._predictor_for(policy.language or workspace.codes[0])
        check_style(self.model, policy.style)

    @property
    def policy(self) -> Policy:
        return self._policy

    @property
    def model(self) -> Model:
        """The model of the language that is pinned, or else that was last predicted in."""
        return self._predictor.model

    def change_policy(self, **changes: Any) -> None:
        """Change some fields of the policy, from the next offer on."""
        with self._lock:
            policy = replace(self._policy, **changes)
            if policy.language:
                self._predictor = self._predictor_for(policy.language)
            self._policy = policy

    def start_in(self, code: str) -> None:
        """Take the text to be in a language until its words say otherwise, unless one is pinned."""
        with self._lock:
            self.workspace.detector.start_in(code)
            self._predictor = self._predictor_for(self._policy.language or code)

    def suggest(
        self, place: Place, count: int = 5, *, earlier: str = "", bare: bool = False
    ) -> Offer:
        """Offer words for the cursor.

        `earlier` is text that comes before the document, as a conversation does before a message.
        `bare` is for a few words alone, which are not known to start a sentence.
        """
        with self._lock:
            context = self._context(spacer_for(self.model).as_seen(place), earlier, bare=bare)
            prediction = self._predictor.complete(context, self._policy, count, self.clock())
            return Offer(place, prediction, self._lock)

    def endings(self, place: Place, count: int = 5, *, earlier: str = "") -> Offer:
        """Offer the other forms of the word that ends at the cursor."""
        return self._replace_word(place, count, earlier, Ranker.endings)

    def replacements(
        self, place: Place, doubt: Doubt, count: int = 5, *, earlier: str = ""
    ) -> Offer:
        """Offer the replacements of a doubt that ends at the cursor."""
        return self._replace_word(place, count, earlier, partial(Ranker.replacements, doubt=doubt))

    def note_taken(self, offer: Offer, suggestion: Suggestion) -> None:
        """Have the same slip find a correction first from now on, once it has been taken."""
        is_respelling = suggestion.is_correction and not suggestion.is_expansion
        if is_respelling and suggestion.replaces == len(offer.prefix):
            self.note_mended(offer.language.code, offer.folded_prefix, suggestion.word)

    def note_mended(self, code: str, slip: str, word: str) -> str:
        """The same for a folded slip and the word that took its place, or none.

        It returns the word that the slip found before, with which this can be taken back.
        """
        with self._lock:
            predictor = self._predictor_for(code)
            before = predictor.corrections_taken.pop(slip, "")
            if word and not (self._policy.private or predictor.model.lexicon.is_real(slip)):
                predictor.corrections_taken[slip] = word
            return before

    def corrections_taken(self) -> dict[str, dict[str, str]]:
        """By language, the correction that was taken for each slip in this document."""
        with self._lock:
            return {code: dict(each.corrections_taken) for code, each in self._predictors.items()}

    def reset(self) -> None:
        """Begin on another document."""
        with self._lock:
            for predictor in self._predictors.values():
                predictor.reset()

    def _replace_word(
        self, place: Place, count: int, earlier: str, alternatives: Alternatives
    ) -> Offer:
        with self._lock:
            context = self._context(place, earlier)
            prediction = self._predictor.replace_word(context, self._policy, count, alternatives)
            return Offer(place, prediction, self._lock)

    def _context(self, place: Place, earlier: str, *, bare: bool = False) -> Context:
        """Read the text around the cursor, and move to the predictor of its language."""
        if earlier:
            place = Place(earlier + place.text, len(earlier) + place.cursor, place.space_owed)
        context = context_of(place, bare=bare)
        passage = context.passage
        follows_text = self.workspace.has_several_languages and not self._policy.language
        if follows_text and not self._predictor.is_at(passage, self._policy):
            code = self.workspace.detector.at(passage.before + passage.after, len(passage.before))
            self._predictor = self._predictor_for(code)
        lowering = self.model.language.lowering
        return replace(context, lowering=lowering) if lowering else context

    def _predictor_for(self, code: str) -> Predictor:
        def keep_own_language(text: str) -> str:
            return self.workspace.detector.without_others(code, text)

        engine = self.workspace.engine(code)
        if code not in self._predictors or self._predictors[code].engine is not engine:
            self._predictors[code] = Predictor(engine, keep_own_language)
        return self._predictors[code]
