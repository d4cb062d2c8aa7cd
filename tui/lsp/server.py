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
from core.learning.store import checked_word
from core.offer import Offer
from core.secrets.files import holds_secrets
from core.session import Session
from core.user.settings import Settings
from models.errors import ForewordError
from models.language import ENGLISH
from models.text.tokens import fold
from tui.lsp import completion, proofing, streams
from tui.lsp.document import ServedDocument
from tui.lsp.language_ids import served_markup
from tui.lsp.protocol import StrictProtocol
from tui.screen.text.limits import MOST_CHARACTERS


class Server:
    """Serves suggestions and spelling to one client. Each document gets a session like `first`."""

    def __init__(self, first: Session, settings: Settings) -> None:
        self._workspace = first.workspace
        self._policy = first.policy
        self._settings = settings
        self._documents: dict[str, ServedDocument] = {}
        self._checks: dict[str, asyncio.Task[None]] = {}
        self._last: tuple[ServedDocument, Offer] | None = None  # for a completion's documentation
        self._resolves = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lsp = LanguageServer("foreword", version("foreword"), protocol_cls=StrictProtocol)
        self._register_features()
        self._register_commands()

    def run(self) -> None:
        """Serve on standard input and output, until the client goes."""
        workspace = self._workspace
        client = workspace.large_model
        if isinstance(client, BackgroundClient) and not self._policy.paused:
            client.listen(on_failure=self._tell)
            client.start()
        workspace.prepare()
        try:
            streams.serve(self._lsp)
        finally:
            workspace.writes.wait()
            if isinstance(client, BackgroundClient):
                client.close()

    def _register_features(self) -> None:
        lsp = self._lsp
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
            # pygls sets attributes on a handler, which a bound method does not allow.
            lsp.feature(method)(lambda params, handler=handler: handler(params))

        @lsp.feature(
            types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([" "], resolve_provider=True)
        )
        async def complete(params: types.CompletionParams) -> types.CompletionList:
            return types.CompletionList(True, await self._items(params))

        @lsp.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
        async def phrase(params: types.InlineCompletionParams) -> list[types.InlineCompletionItem]:
            document = self._documents.get(params.text_document.uri)
            if not (document and self._settings.phrases):
                return []
            return await completion.phrase(document, params.position, self._settings.suggestions)

    def _register_commands(self) -> None:
        words = self._workspace.words(ENGLISH)  # only English words are doubted

        @self._lsp.command(proofing.ADD)
        def add(word: str) -> None:
            lexicon = self._workspace.model(ENGLISH).lexicon
            self._note_word(word, lambda entry: words.add(entry, lexicon))

        @self._lsp.command(proofing.BLOCK)
        def block(word: str) -> None:
            self._note_word(word, lambda entry: words.block(fold(entry)))

    def _initialize(self, params: types.InitializeParams) -> None:
        self._loop = asyncio.get_running_loop()
        self._workspace.report_to(self._tell)
        self._resolves = _resolves_documentation(params.capabilities)

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        client_files = self._lsp.workspace
        client_files.remove_text_document(item.uri)  # pygls's copy, which is not kept up to date
        if len(item.text) > MOST_CHARACTERS:
            self._tell(f"No suggestions: this is past the limit of {MOST_CHARACTERS:,} characters")
            return
        path = _path_of(item.uri)
        markup = served_markup(_value_of(item.language_id), path)
        if markup is None:
            return
        session = Session(self._workspace, self._policy)
        if holds_secrets(path, item.text):
            session.change_policy(private=True)
            self._tell("This file holds secrets, so nothing is learnt from it")
        encoding = _value_of(client_files.position_encoding)
        self._documents[item.uri] = ServedDocument(session, item.text, path, markup, encoding)
        self._check_soon(item.uri)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        if document := self._documents.get(params.text_document.uri):
            for change in params.content_changes:
                document.change(change)
            self._check_soon(params.text_document.uri)

    def _save(self, params: types.DidSaveTextDocumentParams) -> None:
        if document := self._documents.get(params.text_document.uri):
            document.learn_saved()

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        self._documents.pop(uri, None)
        if check := self._checks.pop(uri, None):
            check.cancel()
            self._publish(uri, [])

    async def _items(self, params: types.CompletionParams) -> list[types.CompletionItem]:
        document = self._documents.get(params.text_document.uri)
        if document is None:
            return []
        offer = await completion.complete(document, params.position, self._settings.suggestions)
        if offer is None or offer.place.text is not document.text:
            return []
        self._last = document, offer
        return completion.items(document, offer, not self._resolves)

    def _resolve(self, item: types.CompletionItem) -> types.CompletionItem:
        if self._last:
            document, offer = self._last
            for suggestion in offer.suggestions:
                if suggestion.text == item.label:
                    item.documentation = completion.documentation(document, offer, suggestion)
        return item

    def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        uri = params.text_document.uri
        count = self._settings.suggestions
        document = self._documents.get(uri)
        return list(proofing.code_actions(document, uri, params.range, count)) if document else []

    def _note_word(self, word: str, note: Callable[[str], None]) -> None:
        try:
            note(checked_word(word))
        except ForewordError as error:
            raise JsonRpcInvalidParams(str(error)) from error
        for uri, document in self._documents.items():
            document.recheck_doubts()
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
        """Show the user a warning. Any thread may call it."""
        if self._loop:
            message = types.ShowMessageParams(types.MessageType.Warning, text)
            self._loop.call_soon_threadsafe(self._lsp.window_show_message, message)


def _resolves_documentation(capabilities: types.ClientCapabilities) -> bool:
    """Whether a client asks for a completion's documentation only when it is looked at."""
    documents = capabilities.text_document
    completions = documents.completion if documents else None
    items = completions.completion_item if completions else None
    support = items.resolve_support if items else None
    return support is not None and "documentation" in support.properties


def _path_of(uri: str) -> Path | None:
    name = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(name) if name else None


def _value_of(name: object) -> str:
    """A name as the protocol writes it. lsprotocol makes an enum's member of one that it knows."""
    return str(getattr(name, "value", name))
