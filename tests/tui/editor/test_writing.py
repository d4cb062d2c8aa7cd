"""What is taken is what was meant: spacing, case, revising, compounds and Markdown."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.editing.place import Place
from core.editing.reflow import reflow_paragraph
from tests.support import home_bytes, keys, listed, offered, run, stored


def write(editor, script):
    """Keys, in which {word} is typed until it is listed, and then taken."""
    for index, part in enumerate(script.replace("}", "{").split("{")):
        if index % 2 == 0:
            keys(editor, part)
            continue
        typed, _, word = part.rpartition("|")
        letters = iter(word[len(typed) :].lower() if word.istitle() else word[len(typed) :])
        keys(editor, typed)
        while word not in (words := [each.text for each in editor.suggestions]):
            keys(editor, next(letters))
        keys(editor, f"<f{words.index(word) + 1}>")
    return editor.buffer.text


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("He {said}'hello", "He said 'hello"),
        ("He {said}'so", "He said 'so"),
        ("He {said}'{hello}'and", "He said 'hello' and"),
        ("My {parents}'house", "My parents' house"),
        ("My {parents}'{house}", "My parents' house"),
        ("She {says}'no", "She says 'no"),
        ("My {mother}'s hat", "My mother's hat"),
        ("So {they}'re.", "So they're."),
        ("sam@{hospital}.org", "sam@hospital.org"),
        ("www.{hospit|hospital}.scot", "www.hospital.scot"),
        ("the {report}.pdf now", "the report.pdf now"),
        ("docs/{editor}.md", "docs/editor.md"),
        ("the {report}.organs", "the report. organs"),
        ("the {report}.{com|Come}", "the report. Come"),
        ("It is {about}-3", "It is about -3"),
        ("In the {middle}-3", "In the middle-3"),
        ("It is {about}.75", "It is about .75"),
        ("It is {finished}.75 came", "It is finished. 75 came"),
        ("I am {there}—soon", "I am there—soon"),
        ("a — b is {there}—soon", "a — b is there — soon"),
        ("I am {there}- soon", "I am there - soon"),
        ("See you {tomorrow}:D", "See you tomorrow :D"),
        ("See you {tomorrow}:Dan", "See you tomorrow: Dan"),
        ("Thanks very {much}:)x", "Thanks very much :) x"),
        ("See [the {report}](a)", "See [the report](a)"),
        ("We use {NAS|NASA}&E", "We use NASA&E"),
        ("Run `{make}-m {check}--all`", "Run `make -m check --all`"),
        ("See `the {text}/`,and", "See `the text/`, and"),
        ("Your {friend}(s)", "Your friend(s)"),
        ('He {said},"{hello}."So', 'He said, "hello." So'),
        ("She wrote 'see you tomorrow'{and}", "She wrote 'see you tomorrow' and"),
        ("I like the dogs'{and}", "I like the dogs' and"),
        ("'I {don'|don't}", "'I don't"),
        ("A (big) one<home><right><right>{very}", "A very (big) one"),
    ],
)
def test_spacing(editor, script, expected):
    assert write(editor, script) == expected


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*"'\".,-—:)(*`/_ sD3", "<tab>", "<tab>", "pdf"]), max_size=10))
def test_no_mark_is_ever_lost_and_undo_takes_all_back(open_editor, pressed):
    editor = open_editor()
    keys(editor, "".join(["so ", *pressed]))
    written = iter(editor.buffer.text)
    assert all(
        mark in written for mark in pressed if not (mark[1:] or mark.isalnum() or mark == " ")
    )
    keys(editor, "<f6>" * 12)
    assert editor.buffer.text == ""


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("THANK YOU VERY M", "MUCH"),
        ("THANK YOU.\nI WOULD LIKE ", "TO"),
        ("THANK YOU VERY m", "much"),
        ("A HEADING\nThank you very ", "much"),
        ("I was hired by NASA JPL last y", "year"),
        ("I’m sorry, I didn", "didn’t"),
        ("I’m sorry, but it's that I didn", "didn't"),
    ],
)
def test_a_word_follows_the_texts_capitals_and_apostrophe(session, before, expected):
    assert listed(session, before)[0] == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("I need a {blanket}<left>{blankets}now", "I need a blankets now"),
        ("We {carry}<escape>-{carried}it", "We carried it"),
        ("He taking it<home><ctrl+right><right><right><shift+tab>{takes}", "He takes it"),
        ("The model is<home><ctrl+right><right>{ship|shipped}", "The shipped model is"),
    ],
)
def test_revising(editor, script, expected):
    assert write(editor, script) == expected


def test_a_word_before_an_old_one_is_offered_however_it_was_reached(session):
    assert "shipped" in listed(session, "The shippe", after="model is")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("I went to ", " Francisco today", "San"),
        ("It was a", " apple", "an"),
        ("It was ", " apple", "an"),
        ("Ask them ", " soon as you can", "as"),
    ],
)
def test_suggestions_fit_the_words_that_follow(session, before, after, expected):
    assert expected in listed(session, before, 2, after)[: 2 if before.endswith("a") else 1]
    row = offered(session, before, after=after).explain().rows[0]
    assert row.fits["after"] != 1


@pytest.mark.parametrize(
    ("text", "typed", "whole"),
    [
        ("I had a check-up. The check-up went well.", "che", "check-up"),
        ("I had a check-up. The check-up went well.", "check-", "check-up"),
        ("I take Co-codamol. The Co-codamol helps.", "co-c", "Co-codamol"),
        ("Set `FOREWORD_HOME` first.", "FOREW", "FOREWORD_HOME"),
        ("It calls parse_config() once.", "pars", "parse_config"),
        ("It calls parse_config() once.", "parse_", "parse_config"),
    ],
)
def test_a_compound_in_the_document_is_offered_whole(editor, text, typed, whole):
    editor.paste(f"{text} Then ")
    assert write(editor, f"{{{typed}|{whole}}}") == f"{text} Then {whole}"
    keys(editor, "<f6>")
    assert editor.buffer.text.endswith(f" {typed}")


@pytest.mark.parametrize(
    "text",
    [
        "Use sk_live_qzxwvkjh here. Use sk_live_qzxwvkjh.",
        "My password is blue_tiger. I like blue_tiger.",
        "The wifi password is blue-tiger. I like blue-tiger, and only blue-tiger.",
        "We saw one-red-hen-in-town and one-red-hen-in-town.",
        "You shit-faced man. So shit-faced.",
    ],
)
def test_a_compound_that_is_a_secret_or_rude_is_not_offered(session, text):
    compound = max(text.replace(".", " ").split(), key=lambda word: "-" in word or "_" in word)
    for typed in (compound[:2], compound[:-3]):
        assert not [
            w for w in listed(session, f"{text} So {typed}", 50) if not w.isalpha() and "'" not in w
        ]


def test_a_compound_that_the_user_repeats_is_learnt_and_can_be_forgotten(
    open_editor, tmp_path, home
):
    editor = open_editor(tmp_path / "a.txt")
    keys(editor, "I had a check-up.<f7>")
    assert "check-up" not in stored(editor)
    keys(editor, " The check-up went well.<f7>")
    assert stored(editor)["check-up"] == 2
    assert "check-up" in listed(editor.session, "I need a check")
    run("words", "forget", "check")
    assert b"check" not in home_bytes(home)


@pytest.mark.parametrize(
    ("pressed", "expected"),
    [
        ("- a\nb", "- a\n- b"),
        ("9. a\nb", "9. a\n10. b"),
        ("  * [x] a\nb", "  * [x] a\n  * [ ] b"),
        ("    a\nb", "    a\n    b"),
        ("- a\n\nb", "- a\n\nb"),
        ("- a\n<backspace>b", "- a\nb"),
        ("- a\n- b", "- a\n- b"),
        ("1. a\n2. b", "1. a\n2. b"),
        ("- a b<left><left>\n", "- a\n- b"),
        ("- a<home>\n", "\n- a"),
        ("# a\nb", "# a\nb"),
        ("-a\nb", "-a\nb"),
    ],
)
def test_enter_continues_a_list_or_an_indent(editor, pressed, expected):
    keys(editor, pressed)
    assert editor.buffer.text == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# T\naa| bb\ncc dd ee\n\nff\ngg", "# T\naa| bb cc\ndd ee\n\nff\ngg"),
        ("- x\n- aa bb |cc dd\n- y", "- x\n- aa bb\n  |cc dd\n- y"),
        ("> aa| bb cc\n> dd", "> aa| bb\n> cc dd"),
        ("aa| bb cc - dd", "aa| bb\ncc - dd"),
        ("a|\nb  \nc", "a| b  \nc"),
        ("```\na|\nb\n```", ...),
        ("    a|\n    b", ...),
    ],
)
def test_reflow(open_editor, text, expected):
    editor = open_editor(reflow_width=9)
    editor.paste(text.replace("|", ""))
    editor.buffer.move(text.index("|"))
    keys(editor, "<escape>=|")
    assert editor.buffer.text == (text if expected is ... else expected)


@given(
    st.lists(st.sampled_from(["aa ", "b", " ", "\n", "- ", "1. ", "> ", "#"])), st.integers(1, 20)
)
def test_a_reflow_keeps_every_word(pieces, width):
    text = "x " + "".join(pieces)
    after = reflow_paragraph(Place(text, 0), width, "\n").applied(text).text
    assert after.split() == text.split()
    assert reflow_paragraph(Place(after, 0), width, "\n").applied(after).text == after


def test_a_reflow_fills_the_documents_own_width_and_takes_nothing_learnt_back(
    open_editor, tmp_path
):
    (tmp_path / "a.md").write_bytes((("word " * 19).strip() + "\r\n").encode() * 4 + b"\r\n")
    editor = open_editor(tmp_path / "a.md")
    keys(editor, "<ctrl+end>" + "red " * 30 + "<f7><escape>=<f7>")
    assert editor.buffer.text.split("\r\n")[-2:] == [" ".join(["red"] * n) for n in (25, 5)]
    assert stored(editor) == {"red": 30}


@pytest.mark.parametrize("name", ["COMMIT_EDITMSG", "notes.txt"])
def test_a_commit_message_wraps_at_72_columns(open_editor, tmp_path, name):
    editor, line = open_editor(tmp_path / name), "word " * 13 + "very"
    write(editor, f"{line} much\n\n- {line} {{much}}.So")
    gap = "\n  " if name == "COMMIT_EDITMSG" else " "
    assert editor.buffer.text == f"{line} much\n\n- {line}{gap}much. So"


@pytest.mark.parametrize("earlier", ["A stray ` mark. ", "`" + "long " * 500 + "span`. "])
def test_a_backtick_closes_its_own_span_whatever_came_before(editor, earlier):
    editor.paste(earlier)
    assert write(editor, "Run `{check}`now") == earlier + "Run `check` now"
