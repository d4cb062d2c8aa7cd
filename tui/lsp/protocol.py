"""The rules of the protocol that pygls does not keep."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol, lsp_method


class StrictProtocol(LanguageServerProtocol):
    """Answers every request, with an error if it cannot be read or comes out of turn."""

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        """Pass a change on without pygls's own copy, which splits the whole text at every key."""
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Read a message. pygls would leave a request that it cannot read unanswered."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "method" in data and type(data.get("id")) in (int, str):
                refusal = self._out_of_turn(data["method"]) or error
                self._send_response(data["id"], error=refusal.to_response_error())
            raise

    def handle_message(self, message: Any) -> None:
        """Act on a message. Out of turn, a request is refused and a notification is dropped."""
        refusal = self._out_of_turn(message.method) if hasattr(message, "method") else None
        if refusal is None:
            super().handle_message(message)
        elif hasattr(message, "id"):
            self._send_response(message.id, error=refusal.to_response_error())

    def _out_of_turn(self, method: str) -> JsonRpcException | None:
        is_initialized = self._workspace is not None
        if method == types.EXIT:
            return None
        if self._shutdown:
            return JsonRpcInvalidRequest("The server has been shut down")
        if method == types.INITIALIZE:
            return JsonRpcInvalidRequest("`initialize` came twice") if is_initialized else None
        return None if is_initialized else JsonRpcServerNotInitialized("`initialize` comes first")
