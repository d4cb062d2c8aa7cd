from hypothesis import given
from hypothesis import strategies as st

from core.prefix_index import PrefixIndex

words = st.text("abé' ", max_size=4)


@given(st.dictionaries(words, st.integers()), words)
def test_it_finds_what_a_scan_finds_in_order(entries, prefix):
    expected = [(key, entries[key]) for key in sorted(entries) if key.startswith(prefix)]
    assert list(PrefixIndex(entries).starting(prefix).items()) == expected
