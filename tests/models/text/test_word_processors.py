"""A .docx or an .odt gives what its word processor shows, once."""

import io
import zipfile

import docx
import odfdo
import pytest

from models.errors import ForewordError

WORD_NAMES = """xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" """
RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ODF_NAMES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table", "drawing", "style")
)


def repacked(document, members):
    document.save(blank := io.BytesIO())
    with zipfile.ZipFile(blank) as old:
        members = {name: old.read(name) for name in old.namelist()} | members
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name, content in members.items():
            new.writestr(name, content)
    return packed.getvalue()


def word(body, **parts):
    """`parts` are named by their kind and a digit, as `header1` is."""
    links = "".join(
        f'<Relationship Id="{name}" Type="{RELATIONSHIP}/{name[:-1]}" Target="{name}.xml"/>'
        for name in parts
    )
    members = {f"word/{name}.xml": f"<w:x {WORD_NAMES}>{xml}</w:x>" for name, xml in parts.items()}
    if parts:
        members["word/_rels/document.xml.rels"] = f"<Relationships>{links}</Relationships>"
    members["word/document.xml"] = f"<w:document {WORD_NAMES}><w:body>{body}</w:body></w:document>"
    return repacked(docx.Document(), members)


def odt(body, styles=""):
    content = f"""<office:document-content {ODF_NAMES}>
    <office:automatic-styles>{styles}</office:automatic-styles>
    <office:body><office:text>{body}</office:text></office:body></office:document-content>"""
    return repacked(odfdo.Document("text"), {"content.xml": content})


def w(name, *content):
    return f"<w:{name}>{''.join(content)}</w:{name}>"


def run(text, properties=""):
    return w("r", w("rPr", properties), w("t", text))


def paragraph(text):
    return w("p", run(text))


def cell(text, properties=""):
    return w("tc", w("tcPr", properties), paragraph(text))


BOX = w("txbxContent", paragraph("Boxed"))
EITHER = f"<mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
WORD_SHOWS = {
    "tracked changes": (
        w("p", run("A "), w("del", w("r", w("delText", "red"))), w("ins", run("blue"))),
        "A blue",
    ),
    "moved text": (w("p", w("moveFrom", run("b ")), run("a "), w("moveTo", run("b"))), "a b"),
    "joined paragraphs": (
        w("p", w("pPr", w("rPr", "<w:del/>")), run("tea")) + paragraph("pot"),
        "teapot",
    ),
    "content controls": (
        w("sdt", w("sdtContent", w("p", w("smartTag", run("Leeds")))))
        + w("sdt", w("sdtPr", "<w:showingPlcHdr/>"), w("sdtContent", paragraph("Click here"))),
        "Leeds",
    ),
    "links and fields": (
        w("p", w("hyperlink", run("a ")), w("r", w("instrText", "DATE")), w("fldSimple", run("b"))),
        "a b",
    ),
    "hidden text": (w("p", run("a", "<w:vanish/>"), run("b", '<w:vanish w:val="0"/>')), "b"),
    "marks": (
        w("p", run("a"), w("r", "<w:noBreakHyphen/>"), run("b"), w("r", "<w:br/>"), run("c")),
        "a-b\nc",
    ),
    "a text box": (
        w("p", run("tea"), w("r", EITHER, "</mc:AlternateContent>"), run("pot")),
        "teapot\n\nBoxed",
    ),
    "merged cells": (
        w(
            "tbl",
            w("tr", cell("a", '<w:gridSpan w:val="2"/>'), cell("b", '<w:vMerge w:val="restart"/>')),
            w("tr", cell("c"), cell("d"), cell("covered", "<w:vMerge/>")),
            w("tr", w("trPr", "<w:del/>"), cell("deleted")),
        ),
        "| a | | b |\n| c | d | |",
    ),
    "an inner table": (
        w("tbl", w("tr", cell("a"), w("tc", w("tbl", w("tr", cell("b"), cell("c")))))),
        "| a | |\n| b | c |",
    ),
}


@pytest.mark.parametrize("case", WORD_SHOWS)
def test_a_docx_is_read_as_word_shows_it(read, case):
    body, shown = WORD_SHOWS[case]
    assert read("a.docx", word(body)) == [shown]


def test_a_cell_merged_down_many_rows_is_read_once(read):
    first = w("tr", cell("Week", '<w:vMerge w:val="restart"/>'), cell("day"))
    others = w("tr", cell("", "<w:vMerge/>"), cell("day")) * 1500
    assert read("a.docx", word(w("tbl", first, others))) == [
        "| Week | day |" + "\n| | day |" * 1500
    ]


def test_notes_and_margins_follow_the_body_and_an_inserted_file_is_named(read, skipped):
    data = word(
        paragraph("Body"),
        header1=paragraph("Top"),
        header2=paragraph("Top"),
        footnotes1=paragraph("Note"),
        comments1=paragraph("Remark"),
        aFChunk1="",
    )
    assert read("a.docx", data) == ["Body\n\nNote\n\nTop"]
    assert "word/aFChunk1.xml: an inserted file" in skipped[0]


def table(row="", cell="", more=""):
    return f"""<table:table><table:table-row {row}><table:table-cell {cell}><text:p>a</text:p>
    </table:table-cell>{more}</table:table-row></table:table>"""


ODT_SHOWS = {
    '<text:p>a<text:s text:c="9"/>b<text:line-break/><text:a>c</text:a></text:p>': "a b\nc",
    "<text:p>tea<text:note><text:note-citation>1</text:note-citation><text:note-body>"
    "<text:p>Note</text:p></text:note-body></text:note> time</text:p>": "tea time\n\nNote",
    "<text:p>tea<drawing:frame><drawing:text-box><text:p>Boxed</text:p></drawing:text-box>"
    "</drawing:frame>pot</text:p>": "teapot\n\nBoxed",
    "<text:tracked-changes><text:p>Gone</text:p></text:tracked-changes><text:h>a<office:annotation>"
    "<text:p>Remark</text:p></office:annotation>b</text:h>": "ab",
    '<text:section text:display="none"><text:p>a</text:p></text:section>'
    '<text:p>b<text:span text:style-name="Unseen">c</text:span></text:p>': "b",
    table('table:number-rows-repeated="2"', 'table:number-columns-repeated="2"'): (
        "| a | a |\n| a | a |"
    ),
    table(more="<table:covered-table-cell><text:p>b</text:p></table:covered-table-cell>"): (
        "| a | |"
    ),
}


@pytest.mark.parametrize("body", ODT_SHOWS, ids=range(len(ODT_SHOWS)))
def test_an_odt_is_read_as_it_is_shown(read, body):
    styles = """<style:style style:name="Unseen">
    <style:text-properties text:display="none"/></style:style>"""
    assert read("a.odt", odt(body, styles)) == [ODT_SHOWS[body]]


@pytest.mark.parametrize(
    "body",
    [
        '<text:p>a<text:s text:c="20000001"/></text:p>',
        table('table:number-rows-repeated="3000"', 'table:number-columns-repeated="3000"'),
    ],
    ids=["spaces", "cells"],
)
def test_repeats_past_the_limit_are_refused(read, body):
    with pytest.raises(ForewordError, match="limit of 20,000,000 characters"):
        read("a.odt", odt(body))


def test_a_document_that_unpacks_past_the_limit_is_refused(read):
    with pytest.raises(ForewordError, match="limit of 50 MB"):
        read("a.docx", word(paragraph("a") + " " * 50_000_000))


def test_a_locked_document_is_not_called_damaged(read):
    with pytest.raises(ForewordError, match="locked with a password"):
        read("a.docx", b"\xd0\xcf\x11\xe0" + bytes(500))
    manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
    with pytest.raises(ForewordError, match="locked with a password"):
        read("a.odt", repacked(odfdo.Document("text"), {"META-INF/manifest.xml": manifest}))
