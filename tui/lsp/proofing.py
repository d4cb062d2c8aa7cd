"""Doubtful words as diagnostics, and what can be done about each as code actions."""

import asyncio
from collections.abc import Callable, Iterator

from lsprotocol import types

from core.editing.place import Place
from tui.lsp.completion import text_edit
from tui.lsp.document import ServedDocument

PAUSE_SECONDS = 0.4  # without a change, before any checking
STRETCH = 1500  # characters at a time
ADD, BLOCK = "foreword.add", "foreword.block"


async def check(
    document: ServedDocument, publish: Callable[[list[types.Diagnostic]], object]
) -> None:
    """Whatever is unchecked, in a thread. A change cancels this, and starts it again."""
    await asyncio.sleep(PAUSE_SECONDS)
    published = None
    while document.unchecked:
        (start, last), *others = document.unchecked
        end = min(start + STRETCH, last)
        found = await asyncio.to_thread(document.find_doubts, document.text, start, end)
        document.unchecked = [(end, last)] * (end < last) + others
        document.doubts = sorted(
            [each for each in document.doubts if not start <= each[0] < end] + found
        )
        if document.doubts != published:
            published = document.doubts
            publish(
                [_diagnostic(document, *span) for span in published if span[1] != document.cursor]
            )


def code_actions(
    document: ServedDocument, uri: str, within: types.Range, count: int
) -> Iterator[types.CodeAction]:
    first, last = (document.place(at).cursor for at in (within.start, within.end))
    for start, end in [(a, b) for a, b in document.doubts if a <= last and first <= b][:3]:
        offer = document.session.replacements(Place(document.text, end), count)
        document.note_offered(offer, offer.suggestions)
        word, kind = document.text[start:end], types.CodeActionKind.QuickFix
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
