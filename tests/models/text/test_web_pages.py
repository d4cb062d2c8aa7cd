"""A web page gives the text that a browser shows."""

import gzip

import pytest

from models.errors import ForewordError
from tests.support import run

SHOWN = {
    "<p><b>K</b>et<span>tle</span> of <i>Al</i>’s</p>": "Kettle of Al’s",
    "<p>tea&shy;pot and sau<wbr>cer<!-- a note -->s</p>": "teapot and saucers",
    "<p>one\n  line<br>two</p><div>three</div><div>four</div>": "one line\ntwo\n\nthree\nfour",
    "<p>seen<b hidden>no</b><b style='DISPLAY: none'>no</b></p><dialog>no</dialog>": "seen",
    "<body hidden><embed hidden>seen": "seen",
    "<title>Site</title><main>seen</main>": "seen",
    "<body>one</body></html><p>two": "one\n\ntwo",
    "one<nav>no</nav>two<pre>no</pre><button>three</button><button>four": "one\ntwo\n\nthree four",
    "<a style='display:block'>one</a>two": "one\ntwo",
    "<p style='white-space: pre-wrap'>one\ntwo</p><p>three\nfour": "one\ntwo\n\nthree four",
    "<table><tr><td><b>a<tr><td>b<td>c</table>d": "| a |\n| b | c |\n\nd",
    "<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d</table>": "| a | b | | c |\n| | d |",
}


@pytest.mark.parametrize("html", SHOWN)
def test_a_page_is_read_as_it_is_shown(read, html):
    assert read("a.html", html) == [SHOWN[html]]


def test_tags_that_are_never_closed_lose_nothing(read):
    assert read("a.html", "<font>line<br>" * 3000) == ["\n".join(["line"] * 3000)]


@pytest.mark.parametrize(
    "declaration",
    [
        "<meta charset=windows-1250>",
        "<!-- <meta charset=koi8-r> --><META CONTENT='text/html; charset=cp1250' http-equiv=x>",
        "<?xml version='1.0' encoding='windows-1250'?>",
    ],
)
@pytest.mark.parametrize("actual", ["cp1250", "utf-8", "utf-16"])
def test_a_declared_encoding_counts_unless_the_bytes_belie_it(read, declaration, actual):
    assert read("a.html", f"{declaration}<p>řeč".encode(actual)) == ["řeč"]


def test_a_named_encoding_overrules_the_declared_one(read):
    assert read("a.html", "<meta charset=latin1>řeč".encode("cp1250"), "cp1250") == ["řeč"]


def test_a_page_nested_too_deeply_is_refused(read):
    with pytest.raises(ForewordError, match="limit of 5,000 tags inside one another"):
        read("a.html", "text" + "<div>" * 5001)


def test_a_page_that_unpacks_past_the_limit_is_refused(read):
    with pytest.raises(ForewordError, match="limit of 50 MB"):
        read("a.html.gz", gzip.compress(b" " * 50_000_001, 1))


def test_a_column_of_passwords_is_not_learnt_whatever_its_table_holds(tmp_path):
    (tmp_path / "a.html").write_text("""<p>We had a lovely day.</p><table><tr><td><table>
    <tr><th>Site<th>Name<th>Password
    <tr><td rowspan=2>Bank<td><table> <tr><td>Jo</table><td>sunshine
    <tr><td>Al<td>happy""")
    run("learn", tmp_path / "a.html")
    learnt = run("words", "list")[1].split()
    assert {"lovely", "sunshine", "happy"} & set(learnt) == {"lovely"}
