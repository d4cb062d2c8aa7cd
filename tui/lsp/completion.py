"""The session's list as completions, and its phrase as an inline one."""

import asyncio
from contextlib import suppress

from lsprotocol import types

from core.large_model.clients import BackgroundClient
from core.offer import Offer
from core.phrases.choice import choose
from core.phrases.phrase import LIKELY
from core.prediction.lookahead import WAITING_SECONDS, Work
from core.suggestion import Suggestion
from tui.breakdown import row_lines
from tui.lsp.document import ServedDocument

NEURAL_SECONDS = 0.22  # from the request; with the ranking that follows, within 250 ms


async def complete(document: ServedDocument, position: types.Position, count: int) -> Offer | None:
    """The offer for a position, or None in code. It waits a little for the large model."""
    place = document.place(position)
    session = document.session
    if document.is_code(place.cursor):
        return None
    deadline = asyncio.get_running_loop().time() + NEURAL_SECONDS
    offer = session.suggest(place, count)
    if await _late_answer(document, offer, deadline):
        offer = session.suggest(place, count)
    document.note_offered(offer, offer.suggestions)
    return offer


def items(
    document: ServedDocument, offer: Offer, is_documented: bool
) -> list[types.CompletionItem]:
    """An offer's suggestions as completions, in its order."""
    text, cursor = offer.place.text, offer.place.cursor
    found = []
    for rank, suggestion in enumerate(offer.suggestions):
        item = types.CompletionItem(
            suggestion.text,
            kind=types.CompletionItemKind.Text,
            detail="correction" if suggestion.is_correction else None,
            documentation=documentation(document, offer, suggestion) if is_documented else None,
            preselect=True if rank == 0 else None,
            sort_text=str(rank),
            # What was typed, so that no client filters a correction out or sorts by likeness.
            filter_text=text[cursor - suggestion.replaces : cursor] or None,
            text_edit=text_edit(document, offer, suggestion),
        )
        found.append(item)
    return found


def text_edit(document: ServedDocument, offer: Offer, suggestion: Suggestion) -> types.TextEdit:
    """The edit that takes a suggestion."""
    edit = document.planner.take(offer.place, suggestion)
    return types.TextEdit(document.range(edit.start, edit.end), edit.text)


def documentation(
    document: ServedDocument, offer: Offer, suggestion: Suggestion
) -> types.MarkupContent | None:
    """A suggestion's scores, as the editor's panel shows them. An expansion has none."""
    if suggestion.is_expansion:
        return None
    lines = row_lines(offer.row(suggestion), offer.meanings())
    return types.MarkupContent(types.MarkupKind.PlainText, "\n".join(lines))


async def phrase(
    document: ServedDocument, position: types.Position, count: int
) -> list[types.InlineCompletionItem]:
    """The phrase for a position, if one is likely to be right."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + NEURAL_SECONDS
    offer = await complete(document, position, count)
    if offer is None:
        return []
    work = Work(offer.search_phrases(LIKELY, lambda: loop.time() < deadline))
    for is_waiting in work:
        await asyncio.sleep(WAITING_SECONDS if is_waiting else 0)
    chosen = choose(work.result, 1)
    if not chosen or document.text is not offer.place.text:
        return []
    best = chosen[0].phrase
    document.note_offered(offer, [best.suggestion_with_mark])
    edit = document.planner.take_phrase(offer.place, best)
    return [types.InlineCompletionItem(edit.text, range=document.range(edit.start, edit.end))]


async def _late_answer(document: ServedDocument, offer: Offer, deadline: float) -> bool:
    """Wait for the large model, if it has been asked. Says whether to ask again."""
    workspace = document.session.workspace
    client = workspace.large_model
    if not (isinstance(client, BackgroundClient) and client.is_ready):
        return False
    loop = asyncio.get_running_loop()
    arrived = asyncio.Event()
    offer.when_answered(lambda: loop.call_soon_threadsafe(arrived.set))
    with suppress(TimeoutError):
        while offer.is_awaiting_answer:
            await asyncio.wait_for(arrived.wait(), deadline - loop.time())
            arrived.clear()
    return offer.is_outdated
