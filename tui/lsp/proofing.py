"""Doubtful words as diagnostics, and what can be done about each as code actions."""

import asyncio
from collections.abc import Callable, Iterator

from lsprotocol import types

from core.editing.place import Place
from tui.lsp.completion import text_edit
from tui.lsp.document import ServedDocument

PAUSE_SECONDS = 0.4  # without a change, before any checking
MOST_MENDED = 3  # doubtful words, for which one request gets actions
ADD = "foreword.add"
BLOCK = "foreword.block"


async def check(
    document: ServedDocument, publish: Callable[[list[types.Diagnostic]], object]
) -> None:
    """Check all that is unchecked, in a thread. A change cancels this, and starts it again."""
    await asyncio.sleep(PAUSE_SECONDS)
    published = None
    while stretch := document.unchecked.next_stretch():
        start, end = stretch
        found = await asyncio.to_thread(document.find_doubts, document.text, start, end)
        document.note_checked(start, end, found)
        if document.doubts != published:
            published = document.doubts
            finished = [(start, end) for start, end in published if end != document.cursor]
            publish([_diagnostic(document, start, end) for start, end in finished])


def code_actions(
    document: ServedDocument, uri: str, within: types.Range, count: int
) -> Iterator[types.CodeAction]:
    """The replacements for the doubtful words in a range, and commands to add or block each."""
    first, last = document.span(within)
    touched = [(start, end) for start, end in document.doubts if start <= last and first <= end]
    for start, end in touched[:MOST_MENDED]:
        offer = document.session.replacements(Place(document.text, end), count)
        document.note_offered(offer, offer.suggestions)
        word = document.text[start:end]
        kind = types.CodeActionKind.QuickFix
        diagnostics = [_diagnostic(document, start, end)]
        for each in offer.suggestions:
            edit = types.WorkspaceEdit({uri: [text_edit(document, offer, each)]})
            yield types.CodeAction(
                f"Replace “{word}” with “{each.text}”", kind, diagnostics, edit=edit
            )
        for title, command in (
            (f"Add “{word}” to your words", ADD),
            (f"Never offer “{word}”", BLOCK),
        ):
            yield types.CodeAction(
                title, kind, diagnostics, command=types.Command(title, command, arguments=[word])
            )


def _diagnostic(document: ServedDocument, start: int, end: int) -> types.Diagnostic:
    message = f"“{document.text[start:end]}” may not be the word that you meant"
    severity = types.DiagnosticSeverity.Information
    return types.Diagnostic(document.range(start, end), message, severity, source="foreword")
