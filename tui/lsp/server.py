"""Which message of the protocol does what."""

import asyncio
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from core.large_model.clients import BackgroundClient
from core.learning.store import checked_entry
from core.offer import Offer
from core.secrets.files import holds_secrets
from core.session import Session
from core.user.settings import Settings
from models.errors import ForewordError
from models.language import ENGLISH
from models.text.tokens import fold
from tui.lsp import completion, proofing, streams
from tui.lsp.document import ServedDocument
from tui.lsp.markup import markup_of
from tui.lsp.protocol import Protocol
from tui.screen.text.limits import MOST_CHARACTERS


class Server:
    def __init__(self, first: Session, settings: Settings) -> None:
        """Each document gets a session like `first`."""
        self._first, self._settings = first, settings
        self._documents: dict[str, ServedDocument] = {}
        self._checks: dict[str, asyncio.Task[None]] = {}
        self._last: tuple[ServedDocument, Offer] | None = None  # for a completion's documentation
        self._resolves = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lsp = lsp = LanguageServer("foreword", version("foreword"), protocol_cls=Protocol)
        handlers: dict[str, Callable[[Any], Any]] = {
            types.INITIALIZE: self._initialize,
            types.TEXT_DOCUMENT_DID_OPEN: self._open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._change,
            types.TEXT_DOCUMENT_DID_SAVE: self._save,
            types.TEXT_DOCUMENT_DID_CLOSE: self._close,
            types.COMPLETION_ITEM_RESOLVE: self._resolve,
            types.TEXT_DOCUMENT_CODE_ACTION: self._code_actions,
        }
        for method, handler in handlers.items():
            lsp.feature(method)(lambda params, handler=handler: handler(params))  # it marks each

        @lsp.feature(
            types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([" "], resolve_provider=True)
        )
        async def complete(params: types.CompletionParams) -> types.CompletionList:
            return types.CompletionList(True, await self._items(params))

        @lsp.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
        async def phrase(params: types.InlineCompletionParams) -> list[types.InlineCompletionItem]:
            document = self._documents.get(params.text_document.uri)
            if not (document and settings.phrases):
                return []
            return await completion.phrase(document, params.position, settings.suggestions)

        words = first.workspace.words(ENGLISH)  # only English words are doubted

        @lsp.command(proofing.ADD)
        def add(word: str) -> None:
            self._note_word(
                word, lambda word: words.add(word, first.workspace.model(ENGLISH).lexicon)
            )

        @lsp.command(proofing.BLOCK)
        def block(word: str) -> None:
            self._note_word(word, lambda word: words.block(fold(word)))

    def run(self) -> None:
        workspace = self._first.workspace
        client = (
            workspace.large_model if isinstance(workspace.large_model, BackgroundClient) else None
        )
        if client and not self._first.policy.paused:
            client.on_failure = self._tell
            client.start()
        workspace.prepare()
        try:
            streams.serve(self._lsp)
        finally:
            workspace.writes.wait()
            if client:
                client.close()

    def _initialize(self, params: types.InitializeParams) -> None:
        self._loop, item = asyncio.get_running_loop(), params.capabilities.text_document
        self._first.workspace.report_to(self._tell)
        kinds = item and item.completion and item.completion.completion_item
        self._resolves = bool(
            kinds and kinds.resolve_support and "documentation" in kinds.resolve_support.properties
        )

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item, workspace = params.text_document, self._lsp.workspace
        workspace.remove_text_document(item.uri)
        path = (
            Path(name) if item.uri.startswith("file:") and (name := to_fs_path(item.uri)) else None
        )
        if len(item.text) > MOST_CHARACTERS:
            self._tell(f"No suggestions: this is past the limit of {MOST_CHARACTERS:,} characters")
        elif markup := markup_of(str(getattr(item.language_id, "value", item.language_id)), path):
            session = Session(self._first.workspace, self._first.policy)
            if holds_secrets(path, item.text):
                session.change_policy(private=True)
                self._tell("This file holds secrets, so nothing is learnt from it")
            encoding = str(
                getattr(workspace.position_encoding, "value", workspace.position_encoding)
            )
            self._documents[item.uri] = ServedDocument(session, item.text, path, markup, encoding)
            self._check_soon(item.uri)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self._documents.get(params.text_document.uri):
            for change in params.content_changes:
                document.change(change)
            self._check_soon(params.text_document.uri)

    def _save(self, params: types.DidSaveTextDocumentParams) -> None:
        if (document := self._documents.get(params.text_document.uri)) and document.path:
            document.learner.learn_saved(document.text, document.path)

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        self._documents.pop(uri, None)
        if check := self._checks.pop(uri, None):
            check.cancel()
            self._publish(uri, [])

    async def _items(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        if not (document := self._documents.get(params.text_document.uri)):
            return []
        offer = await completion.complete(document, params.position, self._settings.suggestions)
        if offer is None or offer.place.text is not document.text:
            return []
        self._last = document, offer
        return completion.items(document, offer, not self._resolves)

    def _resolve(self, item: types.CompletionItem) -> types.CompletionItem:
        for suggestion in self._last[1].suggestions if self._last else ():
            if self._last and suggestion.text == item.label:
                item.documentation = completion.documentation(*self._last, suggestion)
        return item

    def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri, count = params.text_document.uri, self._settings.suggestions
        document = self._documents.get(uri)
        return list(proofing.code_actions(document, uri, params.range, count)) if document else []

    def _note_word(self, word: str, note: Callable[[str], None]) -> None:
        try:
            note(checked_entry(word))
        except ForewordError as error:
            raise JsonRpcInvalidParams(str(error)) from error
        for uri, document in self._documents.items():
            document.unchecked += document.doubts
            self._check_soon(uri)

    def _check_soon(self, uri: str) -> None:
        if check := self._checks.get(uri):
            check.cancel()
        if self._settings.underline_doubts:
            work = proofing.check(self._documents[uri], lambda found: self._publish(uri, found))
            self._checks[uri] = asyncio.create_task(work)

    def _publish(self, uri: str, found: list[types.Diagnostic]) -> None:
        self._lsp.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found))

    def _tell(self, text: str) -> None:
        """Any thread may."""
        if self._loop:
            message = types.ShowMessageParams(types.MessageType.Warning, text)
            self._loop.call_soon_threadsafe(self._lsp.window_show_message, message)
