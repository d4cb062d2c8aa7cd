"""Penn Treebank's tags in a schoolbook's words."""

_STARTS = {  # of the tags with each name; the first that fits counts
    "full stop": (".",),
    "comma": (",",),
    "conjunction": ("CC",),
    "number": ("CD",),
    "adjective": ("JJ",),
    "determiner": ("DT", "PDT", "PRP$"),
    "pronoun": ("PRP",),
    "preposition": ("IN",),
    "“to”": ("TO",),
    "verb": ("MD", "VB"),
    "name": ("NNP",),
    "noun": ("NN",),
    "adverb": ("RB", "RP"),
    "exclamation": ("UH",),
    "question word": ("W",),
}


def plain_name(tag: str) -> str:
    """What to call a tag in the score panel: "verb" for VBD."""
    return next((name for name, starts in _STARTS.items() if tag.startswith(starts)), "other")
