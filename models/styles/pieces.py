"""Words as Penn Treebank tags them: "don't" is "do" and "n't"."""

CLITICS = ("n't", "'s", "'m", "'re", "'ve", "'ll", "'d")
_HOSTS = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}  # before "n't"


def whole_host(host: str) -> str:
    """The word that stands before "n't", in full: "will" for "wo"."""
    return _HOSTS.get(host.lower(), host)


def pieces(token: str) -> tuple[str, ...]:
    """Split a token into its word and any clitics."""
    if "'" in token:
        for clitic in CLITICS:
            if token.lower().endswith(clitic) and (host := token[: -len(clitic)]):
                return (*pieces(whole_host(host) if clitic == "n't" else host), clitic)
    return (token,)
