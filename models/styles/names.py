"""Penn Treebank's tags in a schoolbook's words."""

_BY_START = {
    **{".": "full stop", ",": "comma", "CC": "conjunction", "CD": "number", "JJ": "adjective"},
    **{"DT": "determiner", "PDT": "determiner", "PRP$": "determiner", "PRP": "pronoun"},
    **{"IN": "preposition", "TO": "“to”", "MD": "verb", "VB": "verb", "NNP": "name", "NN": "noun"},
    **{"RB": "adverb", "RP": "adverb", "UH": "exclamation", "W": "question word"},
}


def plain_name(tag: str) -> str:
    return next((name for start, name in _BY_START.items() if tag.startswith(start)), "other")
