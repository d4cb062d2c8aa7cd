"""Files that plainly hold secrets, and so are opened in private mode."""

import os
import re
from pathlib import Path

from models.text.lazy_patterns import lazy_re

SEARCHED = 1 << 16  # characters at the start of a file

# Against the whole path, with forward slashes. Being in a temporary folder is not enough:
# commit messages and mail drafts are too, and they need their rescue copies.
_PATHS = lazy_re(
    r"""
      # What password managers and vaults give to an editor.
      /(?:pass|passage|pa)\.\w{4,}/ | /gopass-edit[^/]*/ | /lpass\.\w{6}$
    | /\.tmp\w{6}/rbw$ | /ansible-local-[^/]+/tmp[^/]*$
    | /(?:tmp|Temp|T|shm)/\d{6,}/[^/]+$            # sops
    | [/.-]credentials\.yml(?:\.enc)?$             # Rails
      # Folders of keys.
    | /\.(?:password-store|passage|gnupg)/ | /\.ssh/(?!config$|known_hosts|[^/]*\.pub$)
    | /run/(?:secrets|agenix|credentials)/ | /etc/(?:wireguard|NetworkManager/system-connections)/
    | /\.kube/config$ | /\.docker/config\.json$ | /gh/hosts\.yml$ | /etc/g?shadow[^/]*$
    """,
    re.VERBOSE,
)
_NAMES = lazy_re(
    r"""
      \.env(?:rc|[.-](?!example|sample|template|dist).*)? | .*\.env
    | [._](?:netrc|authinfo|pgpass|npmrc|pypirc|htpasswd|git-credentials|s3cfg|my\.cnf|msmtprc)
    | \.(?:smbcredentials|vault-token|vault_pass.*|fetchmailrc) | pgpass\.conf | rclone\.conf
    | wpa_supplicant.*\.conf | id_(?:rsa|dsa|ecdsa|ed25519)(?:_\w+)?
    | .*\.(?:pem|key|ppk|gpg|age|kdbx|keytab)
    | \.?(?:(?:my|wifi|bank)[\ _-]?)?(?:passwords?|passphrases?|logins|pins|credentials)(?:\.\w+)?
    | (?:.*\.)?secrets?(?:\.(?:ya?ml|json|toml|ini|conf))? | secrets\.txt
    | .*(?:recovery|backup)[\ _-]?codes(?:\.\w+)? | .*seed[\ _-]?phrase(?:\.\w+)?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CONTENTS = lazy_re(
    r"""PRIVATE\ KEY(?:\ BLOCK)?-----\s+(?:[\w-]+:.*\s+)*[A-Za-z\d+/]{40}
      | ^AGE-SECRET-KEY-1\w{40} | ^PuTTY-User-Key-File-\d: | ^kind:\ Secret\s*$""",
    re.VERBOSE | re.MULTILINE,
)


def holds_secrets(path: Path | None, text: str) -> bool:
    """Whether a file is, by its place, its name or its contents, one that holds secrets."""
    paths = {path.absolute(), Path(os.path.realpath(path))} if path else set()
    is_named = any(_NAMES.fullmatch(each.name) or _PATHS.search(each.as_posix()) for each in paths)
    return is_named or bool(_CONTENTS.search(text, 0, SEARCHED))
