"""The neural model as one more source: asking it about a word, and mixing its answer in."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from core.context import Passage
from core.document import DocumentReader
from core.forecast import Forecast, Share
from core.neural.advisors import Advisor, Answer, Asked
from core.outlook import Outlook
from core.weights import Weights
from models.neural.questions import Opinion, PhraseQuestion, Question
from models.spelling.lexicon import Lexicon
from models.text.tokens import MASK, fold, split_lines

# The context starts at a multiple of STEP in the document, so the key-value cache stays valid.
LEAST_CONTEXT, STEP = 2000, 1500  # characters
CLOSER_LOOK = 2  # letters typed before words of several tokens are followed
MOST_NOVEL = 200  # of the document's and the user's words that the model is told of

_HIDDEN_RUN = re.compile(f"{MASK}+")


@dataclass
class _Notes:
    """The answers about one word. They go when the text moves on."""

    passage: Passage
    text: str
    outlooks: dict[str, Outlook] = field(default_factory=dict)  # by the prefix asked about
    phrases: dict[tuple[str, float], list[str]] = field(default_factory=dict)


class Refiner:
    def __init__(self, advisor: Advisor, reader: DocumentReader, weights: Weights) -> None:
        self.advisor = advisor
        self.is_on = True
        self._reader, self._weights = reader, weights
        self._notes: _Notes | None = None
        self._asked: object = None

    def forget(self) -> None:
        self._notes = self._asked = None

    def outlook(self, plain: Outlook, passage: Passage, prefix: str) -> Outlook:
        """The best outlook there is so far. Asks for a better one, if there can be one."""
        notes, key = self._notes_on(passage), prefix if len(prefix) >= CLOSER_LOOK else ""

        def deliver(opinion: Answer) -> None:
            if isinstance(opinion, Opinion) and notes is self._notes:
                notes.outlooks[key] = self._refined(plain, opinion, passage)

        if key not in notes.outlooks and self._asked != key:
            self._asked = key
            self.advisor.ask(self.question(plain, passage, key), deliver)
        known = (notes.outlooks.get(key[:length]) for length in range(len(key), -1, -1))
        return next(filter(None, known), plain)

    def question(self, plain: Outlook, passage: Passage, prefix: str) -> Question:
        novel = sorted(plain.forecast.novel(prefix).items(), key=lambda item: -item[1])
        form = plain.habits.form if plain.habits else str
        forms = {form(word): score for word, score in novel[:MOST_NOVEL]}
        return Question(self._notes_on(passage).text, prefix, plain.forecast.everything, forms)

    def phrase(self, passage: Passage, prefix: str, top: str, least_chance: float) -> list[str]:
        """The words that are likely enough to follow `top`, if the model has said yet."""
        notes, key = self._notes_on(passage), (top, round(least_chance, 3))
        is_refined = (prefix if len(prefix) >= CLOSER_LOOK else "") in notes.outlooks

        def deliver(words: Answer) -> None:
            if isinstance(words, list):
                notes.phrases[key] = words

        if is_refined and key not in notes.phrases and self._asked != key:
            self._asked = key
            space = " " * notes.text.endswith(tuple(",.;:!?)"))
            asked: Asked = PhraseQuestion(notes.text + space + top, key[1])
            self.advisor.ask(asked, deliver)
        return notes.phrases.get(key, [])

    def _notes_on(self, passage: Passage) -> _Notes:
        if self._notes is None or self._notes.passage != passage:
            end = passage.offset + len(passage.before)
            length = end - max(end - LEAST_CONTEXT, 0) // STEP * STEP
            text = "".join(block.text for block in self._reader.read(passage).before)[-length:]
            text = _HIDDEN_RUN.sub("X", "\n".join(split_lines(text)))
            self._notes, self._asked = _Notes(passage, text), None
        return self._notes

    def _refined(self, plain: Outlook, opinion: Opinion, passage: Passage) -> Outlook:
        forecast, neural = self.mix(plain.forecast, opinion, plain.model.lexicon)
        habits = plain.habits
        if habits and not plain.view.starts_sentence:
            habits = habits.advised(opinion, neural, forecast.everything)
        return replace(plain, forecast=forecast, habits=habits)

    def mix(self, plain: Forecast, opinion: Opinion, lexicon: Lexicon) -> tuple[Forecast, float]:
        """The forecast with the opinion in it, and the weight that the opinion got."""
        relative = plain.source_weights()
        wanted = self._weights.with_neural(relative, opinion.context_tokens)
        total = 1 + sum(wanted.values())
        scales = {name: wanted[name] / total / (relative[name] * plain.weight) for name in relative}
        shares = [
            replace(s, weight=s.weight * scales[s.source], amounts=s.amounts * scales[s.source])
            for s in plain.shares
        ]
        novel: dict[int, float] = {}
        for form, probability in opinion.novel.items():
            word = fold(form)
            if word in plain.listed_novel or not lexicon.is_likely_typo(word, form[0].isupper()):
                index = self._reader.id(word)
                novel[index] = novel.get(index, 0) + probability
        weight = wanted["neural"] / total
        ids, amounts = np.array(list(novel), np.intp), weight * np.array(list(novel.values()))
        everywhere = (opinion.by_case[0] + opinion.by_case[1]) * np.float32(weight)
        shares.append(Share("neural", weight, ids, amounts, everywhere))
        completers = [(name, w * scales[name], complete) for name, w, complete in plain.completers]
        return replace(plain, weight=1 / total, shares=shares, completers=completers), weight
