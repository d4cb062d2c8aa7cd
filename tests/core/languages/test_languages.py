"""Other languages, installed as a user's are."""

import json
import sys

import pytest

from core.languages.installed import open_model
from core.proofreader import Proofreader
from core.secrets.redaction import Redactor
from models.language import Language
from tests.support import keys, listed, run
from tui.editor.status import status_line
from tui.talk.talk import Talk

SPANISH = "Hoy vamos a la playa con los niños y después comemos."
ENGLISH = "We are going to the beach with the children today."


def status(editor):
    return "".join(span.text for span in status_line(editor, 100))


def test_install_list_and_remove():
    assert "Robyn Speer" in run("language", "install", "hi")[1]
    assert "hi\tHindi\tinstalled, no safe mode" in run("language", "list")[1]
    assert run("predict", "--language", "hi", "--partial", "नह")[1] == "नहीं\n"
    run("words", "add", "नहीं", "--language", "hi")
    assert run("language", "remove", "hi")[0] == 0
    assert run("words", "list", "--language", "hi")[1].startswith("नहीं\t")
    assert "foreword language install hi" in run("predict", "a", "--language", "hi")[2]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("he", "right to left"),
        ("ja", "no spaces"),
        ("ko", "parts of words"),
        ("../x", "no language"),
    ],
)
def test_a_language_that_cannot_be_served_is_refused_with_the_reason(code, cause):
    assert cause in run("language", "install", code)[2]


@pytest.mark.parametrize(
    ("code", "typed", "word"),
    [
        ("es", "Pan ", "y"),
        ("es", "Quiero mas", "más"),
        ("es", "Bien. ¿Cuá", "Cuándo"),
        ("es", "Vamos al ospital", "hospital"),
        ("fr", "Je bois de l'e", "l'eau"),
        ("fr", "Oui, c'", "c'est"),
        ("fr", "Il est en reta", "retard"),
        ("de", "Auf der stra", "Straße"),
        ("de", "Er ist gro", "groß"),
        ("de", "Das mu", "muss"),
        ("de", "Die regier", "Regierung"),
        ("ru", "Большое спосибо", "спасибо"),
        ("tr", "Evet. ist", "İstanbul"),
        ("tr", "Evet. Iş", "Işık"),
        ("el", "Από τη", "της"),
        ("el", "ΘΕΛΩ ΝΕΡ", "ΝΕΡΟ"),
        ("el", "ΘΕΛΩ ΤΣΑΙ", "ΤΣΑΪ"),
        ("el", "Ναι. όμ", "Όμως"),
        ("nl", "Het is koud. ijsj", "IJsje"),
        ("nl", "Het is koud. IJ", "IJs"),
        ("nl", "Het is koud. iem", "Iemand"),
        ("ca", "És molt intel·lig", "intel·ligent"),
        ("ca", "Vaig al col·", "col·legi"),
    ],
)
def test_each_language_is_treated_as_itself(install, writer, code, typed, word):
    install(code)
    assert word in listed(writer(code).session, typed, 12 if typed[-1] == " " else 5)


@pytest.mark.parametrize(
    ("code", "pressed", "expected"),
    [
        ("fr", "Merci beauc<tab>!Oui", "Merci beaucoup\u00a0! Oui"),
        ("de", "„Dank<tab>“so", "„Dank“ so"),
        ("es", "Hace aproximadament<tab>-12", "Hace aproximadamente -12"),
        ("es", "Tuve covi<tab>-19", "Tuve COVID-19"),
        ("de", "Es sind durchschnittlic<tab>-5", "Es sind durchschnittlich -5"),
    ],
)
def test_spacing_is_the_languages_own(install, writer, code, pressed, expected):
    install(code)
    keys(editor := writer(code), pressed)
    assert editor.buffer.text.replace("Danke", "Dank") == expected


@pytest.mark.parametrize(
    ("code", "rude", "secret"),
    [
        ("es", "puta", "Mi contraseña es girasol."),
        ("fr", "putain", "Mon mot de passe est tournesol."),
        ("de", "scheiße", "Mein Passwort ist sonnenblume."),
        ("ru", "сука", "Мой пароль подсолнух."),
    ],
)
def test_safe_defaults(install, writer, tmp_path, home, code, rude, secret):
    install(code)
    editor, word = writer(code, tmp_path / "a.txt"), secret.split()[-1][:-1]
    assert rude not in map(str.lower, listed(editor.session, rude[:-1], 50))
    keys(editor, f"{secret}\n" * 2 + "<f7>")
    editor.session.workspace.writes.wait()
    assert word.encode() not in (home / f"words-{code}.sqlite").read_bytes()
    assert word not in map(str.lower, listed(editor.session, f"{secret}\n{secret[: -len(word)]}"))


@pytest.mark.parametrize("code", ["es", "fr", "de", "pt", "it", "nl", "pl", "ru"])
def test_the_eight_have_their_lists(code):
    language = Language(code)
    assert language.has_safe_mode
    assert language.table("secrets")["roles"]["label"]
    assert language.replies != Language("fi").replies


def test_a_language_with_no_list_claims_no_safe_mode_and_still_hides_a_password(
    install, writer, tmp_path, home
):
    install("tr")
    editor = writer("tr", tmp_path / "a.txt")
    assert "No safe mode" in status(editor)
    keys(editor, "Şifre: ayçiçeği\nBen zorblatx gördüm.<f7>")
    editor.session.workspace.writes.wait()
    store = (home / "words-tr.sqlite").read_bytes()
    assert (b"ben" in store, "ayçiçeği".encode() in store, b"zorblatx" in store) == (
        True,
        False,
        False,
    )


def test_the_editor_follows_the_paragraph_and_learns_by_language(install, writer, tmp_path):
    install("es", "fr")
    editor = writer(None, tmp_path / "a.txt")
    for text, name in (
        (ENGLISH, "English"),
        (f"\n\n{SPANISH}", "Spanish"),
        ("\n\n", "Spanish"),
        ("We are here. ", "English"),
    ):
        keys(editor, text)
        assert editor.offer.language.name == name
        assert ("Spanish" in status(editor)) == (name == "Spanish")  # the usual one is not named
    for word in ["It", "was", "a", "fait", "accompli", ",", "hasta", "la", "vista"]:
        keys(editor, word + " ")
        assert editor.offer.language.name == "English"
    keys(editor, "<f7>")
    editor.session.workspace.writes.wait()
    english, spanish = (run("words", "list", "--language", code)[1] for code in ("en", "es"))
    assert ("beach" in english, "playa" in english, "playa" in spanish, "beach" in spanish) == (
        True,
        False,
        True,
        False,
    )
    keys(editor, "<escape>@3")
    assert "[French]" in status(editor)
    assert run("words", "forget", "playa")[1] == "Forgot 1 word\n"


def test_only_english_lines_are_checked(install, writer):
    install("es")
    text = f"{SPANISH}\n\nWe went to the hospitle."
    assert [
        word.written for word in Proofreader(writer(None).session).doubts(text, 0, len(text))
    ] == ["hospitle"]


def test_talk_has_the_languages_voice_replies_and_history(install, writer, tmp_path):
    install("es")
    said = "sys.argv[1].encode() + sys.stdin.buffer.read()"
    program = f"import sys; open({str(tmp_path / 'heard')!r}, 'ab').write({said})"
    talk = writer("es", front=Talk, speech_command=[sys.executable, "-c", program, "{language}"])
    keys(talk, "<f9>Tengo sed\n")
    talk.speaker.queue.wait()
    talk.session.workspace.writes.wait()
    assert (tmp_path / "heard").read_text("utf-8") == "esSí\nesTengo sed\n"
    keys(talk, "<escape>@1")
    assert talk.conversation.history == []
    keys(talk, "<escape>@2")
    assert [each.text for each in talk.conversation.history] == ["Tengo sed"]


def test_a_small_corpus_goes_on_top_of_the_word_list(tmp_path, home):
    (tmp_path / "a.txt").write_text("Mi abuela cocina lentejas. " * 3, "utf-8")
    assert run("train", "--language", "es", tmp_path / "a.txt")[0] == 0
    assert run("predict", "abuela cocina", "--language", "es")[1] == "lentejas\n"
    assert run("predict", "--partial", "el gobier", "--language", "es")[1] == "gobierno\n"
    assert "remove that first" in run("language", "install", "es")[2]
    (home / "settings.toml").write_text(
        f"model = {json.dumps(str((home / 'languages/es').rename(tmp_path / 'm')))}"
    )
    assert run("predict", "abuela cocina")[1] == "lentejas\n"


@pytest.mark.parametrize(
    ("note", "elsewhere"),
    [
        ("Mi contraseña es girasol.", "We went to the shop and bought a gi"),
        ("It is on the fridge, as you asked.\nContraseña: giravento", "We went to buy a gi"),
        ("The door code is giravento.", "Hoy vamos a la tienda y compramos un gi"),
    ],
)
def test_a_secret_is_one_in_every_installed_language(
    install, writer, tmp_path, home, note, elsewhere
):
    install("es")
    editor, word = writer(None, tmp_path / "a.txt"), note.split()[-1].rstrip(".")
    text = f"{note}\n\n{elsewhere}"
    assert word not in listed(editor.session, text)
    keys(editor, f"{note}\n\n" * 3 + "<f7>")
    editor.session.workspace.writes.wait()
    assert not any(word.encode() in store.read_bytes() for store in home.glob("words*.sqlite"))


def test_a_paragraph_in_another_language_lends_its_names_but_not_its_words(install, writer):
    install("fr")
    session = writer(None).session
    french = "Nous sommes chez Nurbanek, et nous avons mangé des glaces avec les enfants.\n\n"
    words = listed(session, f"{french}We went to the beach and then saw N")
    assert ("Nurbanek" in words, "Nous" in words) == (True, False)
    assert "the" not in listed(session, f"{ENGLISH}\n\nNous sommes allés à la plage et t")


def test_a_word_of_the_text_brings_its_other_endings(install, writer):
    install("ru")
    session = writer("ru").session
    assert "бабочки" not in listed(session, "Вот кошка. Нет ба")
    assert "бабочки" in listed(session, "Вот бабочка. Нет ба")


@pytest.mark.parametrize(
    ("typed", "rude", "decent"),
    [
        ("put", {"putita", "putada", "putazo"}, "putin"),
        ("maric", {"marico", "mariconcito"}, "maricarmen"),
        ("cabro", {"cabroncete", "cabroncito"}, "cabros"),
    ],
)
def test_safe_mode_keeps_out_diminutives(install, writer, typed, rude, decent):
    install("es")
    words = {word.lower() for word in listed(writer("es").session, f"Es un {typed}", 20)}
    assert (words & rude, decent in words) == (set(), True)


NOTES = {
    "de": [
        "Mein Bankpasswort ist Eichhörnchen.",
        "Meine Bank-PIN lautet Marienkäfer.",
        "Der Tresorcode ist Pusteblume.",
        "Ich habe das Routerkennwort auf Gänseblümchen geändert.",
    ],
    "es": [
        "Te paso la contra del ordenador: Mariposa",
        "Mi nueva contra es girasol.",
        "Contra del correo: Ardilla",
    ],
    "fi": ["Pankkisalasanani on orava.", "Salasanamme pankkiin on mustikka."],
    "fr": ["Mon mdp Gmail est papillon.", "Le digicode d'Anne est tournesol."],
    "hu": ["A bankjelszavam mókus.", "A PIN-kódom az, hogy pillangó."],
    "nl": ["Mijn bankwachtwoord is eekhoorn.", "Mijn ww is vlinder."],
    "sv": ["Wifilösenordet hemma är ekorre."],
}
SECRET_WORDS = """eichhörnchen marienkäfer pusteblume gänseblümchen mariposa girasol ardilla orava
mustikka papillon tournesol mókus pillangó eekhoorn vlinder ekorre"""


@pytest.mark.parametrize(
    ("code", "note"), [(code, note) for code, notes in NOTES.items() for note in notes]
)
def test_a_compound_or_colloquial_label_hides_its_secret(
    install, writer, tmp_path, home, code, note
):
    install(code)
    (secret,) = (word for word in SECRET_WORDS.split() if word in note.lower())
    assert secret not in Redactor(open_model(code)).redact(f"{note}\n").text.lower()
    begun = note[: note.lower().index(secret) + 1]
    editor = writer(code, tmp_path / "a.txt")
    untaught = listed(editor.session, begun)
    keys(editor, f"{note}\n\n" * 2 + "<f7>")
    editor.session.workspace.writes.wait()
    assert secret.encode() not in (home / f"words-{code}.sqlite").read_bytes().lower()
    taught = listed(writer(code, tmp_path / "b.txt").session, begun)
    assert secret not in map(str.lower, set(taught) - set(untaught))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("es", "Estoy en contra de la guerra."),
        ("es", "La lucha contra el cáncer es larga."),
        ("es", "El voto en contra fue decisivo."),
        ("es", "Contra el frío, lo mejor es sopa."),
        ("es", "El enclave es pequeño."),
        ("de", "Der Passwortmanager ist praktisch."),
        ("de", "Chopin ist Komponist."),
    ],
)
def test_a_word_that_only_looks_like_a_label_hides_nothing(install, code, text):
    install(code)
    assert Redactor(open_model(code)).redact(f"{text}\n").text == f"{text}\n"


def test_a_compound_label_counts_in_a_line_of_another_language(install, writer):
    install("de")
    text = "It is on the fridge, as you asked. Bankpasswort: giravento\n\nWe went to buy a gi"
    assert "giravento" not in listed(writer(None).session, text)


def test_part_of_a_word_is_not_offered(install, writer):
    install("ro")
    assert listed(writer("ro").session, "Vreau înt")[0] == "între"
    assert "într" not in listed(writer("ro").session, "Vreau înt", 20)


def test_a_language_that_was_withdrawn_goes_on_working_where_it_is_installed(install):
    assert "Korean" not in run("language", "list")[1]
    install("ko")
    assert "ko\tKorean\tinstalled" in run("language", "list")[1]
    assert run("predict", "--language", "ko", "--partial", "사")[1].startswith("사")


def test_a_new_document_starts_in_the_language_that_was_last_saved(install, writer, tmp_path):
    install("es")
    for name, text, code in (("a", SPANISH, "es"), ("b", ENGLISH, "en")):
        editor = writer(None, tmp_path / name)
        assert editor.offer.language.code != code
        keys(editor, f"{text}<f7>")
        editor.handler("new")()
        assert editor.offer.language.code == writer(None).offer.language.code == code


def test_a_private_document_leaves_no_trace_of_its_language(install, writer, tmp_path):
    install("es")
    keys(writer(None, tmp_path / "a"), f"<escape>p{SPANISH}<f7>")
    assert (tmp_path / "a").exists()
    assert writer(None).offer.language.code == "en"


def test_neural_mode_is_not_offered_for_a_language_that_it_cannot_serve(install, writer):
    pytest.importorskip("tokenizers")
    install("de")
    editor = writer("de")
    keys(editor, "<escape>d")
    assert editor.notices.dialog is None
    assert "does not help in German" in editor.notices.message


def test_only_a_size_that_helps_in_a_language_is_offered_for_it(install, writer):
    pytest.importorskip("tokenizers")
    install("es")
    editor = writer("es")
    keys(editor, "<escape>d")
    assert [each.key for each in editor.notices.dialog.choices] == ["n", "3"]
