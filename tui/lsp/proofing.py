"""Doubtful words as diagnostics, and what can be done about each as code actions."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial

from lsprotocol import types

from core.editing.place import Place
from core.learning.store import is_one_word
from core.suggestion import Doubt
from tui.lsp.completion import text_edit
from tui.lsp.document import ServedDocument
from tui.lsp.unchecked import UncheckedSpans
from tui.printable import on_one_line

PAUSE_SECONDS = 0.4  # without a change, before any checking
LONG_PAUSE_SECONDS = 1.6  # more, before the large model is asked, since typing needs it first
MOST_MENDED = 3  # doubtful words, for which one request gets actions
ADD = "foreword.add"
BLOCK = "foreword.block"


async def check(
    document: ServedDocument, publish: Callable[[list[types.Diagnostic]], object]
) -> None:
    """Check all that is unchecked, in a thread. A change cancels this, and starts it again."""
    published = None

    async def work_through(spans: UncheckedSpans, *, may_wait: bool) -> None:
        nonlocal published
        while stretch := spans.next_stretch():
            find = partial(document.find_doubts, document.text, *stretch, may_wait=may_wait)
            document.note_doubts(*stretch, await asyncio.to_thread(find))
            spans.note_checked(stretch[1])
            if document.doubts != published:
                published = document.doubts
                finished = (doubt for doubt in published if doubt.end != document.cursor)
                publish([_diagnostic(document, doubt) for doubt in finished])

    await asyncio.sleep(PAUSE_SECONDS)
    await work_through(document.unchecked, may_wait=False)
    await asyncio.sleep(LONG_PAUSE_SECONDS)
    if document.has_second_opinion:
        await work_through(document.unconfirmed, may_wait=True)


def code_actions(
    document: ServedDocument, uri: str, within: types.Range, count: int
) -> Iterator[types.CodeAction]:
    """The replacements for the doubtful words in a range, and commands to add or block each."""
    first, last = document.span(within)
    touched = [doubt for doubt in document.doubts if doubt.start <= last and first <= doubt.end]
    for doubt in touched[:MOST_MENDED]:
        offer = document.session.replacements(Place(document.text, doubt.end), doubt, count)
        document.note_offered(offer, offer.suggestions)
        word, kind = doubt.written, types.CodeActionKind.QuickFix
        diagnostics = [_diagnostic(document, doubt)]
        for each in offer.suggestions:
            edit = types.WorkspaceEdit({uri: [text_edit(document, offer, each)]})
            title = f"Replace “{on_one_line(word)}” with “{each.text}”"
            hint = document.session.model.confusables.hint(each.text)
            yield types.CodeAction(
                f"{title}: {hint}" if hint else title, kind, diagnostics, edit=edit
            )
        if not is_one_word(word):
            continue
        for title, command in (
            (f"Add “{word}” to your words", ADD),
            (f"Never offer “{word}”", BLOCK),
        ):
            yield types.CodeAction(
                title, kind, diagnostics, command=types.Command(title, command, arguments=[word])
            )


def _diagnostic(document: ServedDocument, doubt: Doubt) -> types.Diagnostic:
    message = f"“{on_one_line(doubt.written)}” may not be the word that you meant"
    severity = types.DiagnosticSeverity.Information
    within = document.range(doubt.start, doubt.end)
    return types.Diagnostic(within, message, severity, source="foreword")
