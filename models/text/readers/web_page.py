"""HTML, as a browser shows it without its style sheets and scripts."""

import re
from collections.abc import Iterator

from models.text.readers.charsets import codec_of, decode
from models.text.readers.layout import Layout
from models.text.readers.open_file import MOST_BYTES, OpenFile, check_bytes
from models.text.readers.walker import Attributes, Ending, Walker, number

HEAD_BYTES = 1 << 16  # in which a page's encoding is looked for
FEED_CHARACTERS = 1 << 16  # the parser can be stopped at a limit only between two feeds
WIDEST_SPAN = 1000  # columns, by the HTML standard


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Not `head`: libxml2 leaves in it any text that follows in a tag which it does not know.
_UNSEEN = _names(
    "title style script noscript template xml iframe noframes noembed object video audio canvas"
    " datalist rt rp"
)
_NOT_PROSE = _names("nav code svg math select")
_PARAGRAPHS = _names("p h1 h2 h3 h4 h5 h6 blockquote pre ul ol dl menu figure hr")
_LINES = _names(
    "div li dt dd address article aside section header footer main nav center form fieldset legend"
    " figcaption caption details summary dialog hgroup search textarea"
)
_BOXES = _names("button input img select svg math code")  # they part the words on either side
# Their `hidden` hides no text: libxml2 takes some of the empty ones to hold all that follows,
# and a hidden body is one that a script will show.
_NEVER_HIDING = _names("html body embed source track wbr")
_HIDING_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))", re.IGNORECASE
)
_BLOCK_STYLE = re.compile(r"display\s*:\s*(?:block|flex|grid|list-item)", re.IGNORECASE)
_LINE_KEEPING_STYLE = re.compile(r"white-space\s*:\s*pre", re.IGNORECASE)
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_DECLARATION = re.compile(
    rb"<!--.*?(?:-->|\Z)"
    rb"""|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*+=[\s"']*+(?P<label>[\w.:-]+)""",
    re.IGNORECASE | re.DOTALL,
)


def read_web_page(source: OpenFile) -> Iterator[str]:
    """The text of a page, without its navigation and code."""
    data = source.raw.read(MOST_BYTES + 1)
    check_bytes(len(data), source.name)
    declared = None if source.encoding else declared_codec(data)
    html = decode(data, source.name, declared, source.encoding)
    yield html_text(html, HtmlWalker(Layout(source.name)))


def declared_codec(html: bytes) -> str | None:
    """The encoding that a page names in its own markup."""
    for found in _DECLARATION.finditer(html, 0, HEAD_BYTES):
        if found["label"] and (codec := codec_of(found["label"].decode())):
            return "utf-8" if codec.startswith("utf-") else codec  # the label was read as ASCII
    return None


def html_text(html: str, walker: "HtmlWalker") -> str:
    """The text that `walker` finds in some HTML."""
    from lxml.etree import HTMLParser  # slow to import

    parser = HTMLParser(target=walker, huge_tree=True, encoding="utf-8")
    parser.feed(b"")  # or `close` would refuse an empty page
    for start in range(0, len(html), FEED_CHARACTERS):
        parser.feed(html[start : start + FEED_CHARACTERS].encode(errors="replace"))
    parser.close()
    return walker.layout.text()


class HtmlWalker(Walker):
    """Lays out HTML. An inline tag parts no word, and hidden text is left out."""

    left_out = _UNSEEN | _NOT_PROSE | {"pre"}

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._keeps_lines = False

    def read(self, text: str) -> None:
        """Add text, in which a line end is as a rule only a space."""
        first, *others = text.split("\n") if self._keeps_lines else [text]
        self.layout.add(_WHITE_SPACE.sub(" ", first))
        for line in others:
            self.layout.break_line()
            self.layout.add(line)

    def enter(self, name: str, attributes: Attributes) -> Ending:
        """Act on a start tag."""
        if _is_hidden(name, attributes):
            self.hide()
            return None
        style = attributes.get("style", "")
        ending = self._start_box(name, attributes)
        if name in self.left_out:
            self.hide()
        elif not self._keeps_lines and (name == "pre" or _LINE_KEEPING_STYLE.search(style)):
            return self._keep_lines_until(ending)
        return ending

    def _start_box(self, name: str, attributes: Attributes) -> Ending:
        match name:
            case "br":
                self.layout.break_line()
            case "table":
                self.layout.start_table()
                return self.layout.end_table
            case "tr":
                self.layout.start_row()
            case "td" | "th":
                columns = min(number(attributes, "colspan"), WIDEST_SPAN)
                self.layout.start_cell(columns=columns, rows=number(attributes, "rowspan"))
                return self.layout.end_cell
            case _ if name in _PARAGRAPHS:
                self.layout.end_paragraph()
                return self.layout.end_paragraph
            case _ if name in _LINES or _BLOCK_STYLE.search(attributes.get("style", "")):
                self.layout.end_line()
                return self.layout.end_line
            case _ if name in _BOXES:
                self.layout.add(" ")
                return lambda: self.layout.add(" ")
        return None

    def _keep_lines_until(self, ending: Ending) -> Ending:
        def stop_keeping() -> None:
            self._keeps_lines = False
            if ending:
                ending()

        self._keeps_lines = True
        return stop_keeping


def _is_hidden(name: str, attributes: Attributes) -> bool:
    if name in _NEVER_HIDING:
        return False
    is_closed_dialog = name == "dialog" and "open" not in attributes
    has_hiding_style = bool(_HIDING_STYLE.search(attributes.get("style", "")))
    return "hidden" in attributes or has_hiding_style or is_closed_dialog
