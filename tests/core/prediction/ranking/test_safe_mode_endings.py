"""Safe mode knows a word by any of its endings, and no decent word by its likeness."""

import pytest

from core.policy import OffenceLevel
from core.prediction.ranking.safe_mode import OffensiveWords
from models.language import Language

RUDE = {
    "es": "putita putada putón cabroncete coñazo jodiendo jódanse cagándola follármela culito",
    "fr": "niquez chient foutait branlent saloperies couillu putasse l'enfoirée",
    "de": "huren nutten titten beschissene verpiss kackhaufen arschgeige ärschen gevögelt",
    "pt": "putinha putona fodendo foderam cuzinho cagou bostinha bucetão arrombada",
    "it": "cazzetto culone fottersene cagarmi inculata troietta bastarde tettone",
    "nl": "hoertje sletje neukten kutdag tietjes trutje verneukt lulletje",
    "pl": "dupkiem cipeczka dziwek suce cyckami zesrałem wyruchać dojebali",
    "ru": "шлюшка сучкой дерьмовый трахаются засранец херня сиськами насрать",
}
SLURS = {
    "es": "marico mariconcito sudaquita",
    "fr": "négrillon gouinasse",
    "de": "kanaken schwuchteln negerin",
    "pt": "viadinho bichona",
    "it": "frocetto terrona",
    "nl": "negertje mongooltje",
    "pl": "ciotami ciapatych",
    "ru": "москалей жидом",
}
DECENT = {
    "es": "diputado computadora maricultura cabra pollo pollito zorro culebra reputada Putin cono",
    "fr": "député culture connu chien culotte salopette bordelais branlant conte",
    "de": "Tischlampe Klärschlamm Marschland Mittagshitze Hürde Vögel Muschel schlampig",
    "pt": "deputado bicho bichinho cágado viaduto esporte porrada cuzcuz",
    "it": "cagliata cazzuola stronzio fico tetto zoccolo inculcare troiano",
    "nl": "negeren flikkeren strontium pijpje hoera schijnt",
    "pl": "ciotka sukienka ruchu pędzi zakochuje podsłuchuje lesbijka ośrodek",
    "ru": "хлеба требовать спорное скипидар жидкость Херсон сукно колебания",
}


def levels(code, words, **lists):
    offensive = OffensiveWords(Language(code), **lists)
    return {word: offensive.level(word) for word in words.split()}


@pytest.mark.parametrize("code", RUDE)
@pytest.mark.parametrize(
    ("words", "level"),
    [(RUDE, OffenceLevel.SWEARING), (SLURS, OffenceLevel.EVERYTHING), (DECENT, OffenceLevel.SAFE)],
    ids=["rude", "slurs", "decent"],
)
def test_each_form_has_its_words_level(code, words, level):
    assert levels(code, words[code]) == dict.fromkeys(words[code].split(), level)


def test_the_users_own_words_have_the_languages_endings():
    assert levels("es", "tontita tontazos zorrita", added=["tonto"], allowed=["zorra"]) == {
        "tontita": OffenceLevel.SWEARING,
        "tontazos": OffenceLevel.SWEARING,
        "zorrita": OffenceLevel.SAFE,
    }
