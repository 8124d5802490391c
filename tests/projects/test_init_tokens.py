"""The tokens that `init` reads source code by."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit.formats.source_tokens import LANGUAGES, tokens

every_language = pytest.mark.parametrize("language", sorted(set(LANGUAGES.values())))


@every_language
def test_a_string_is_one_token_at_its_offset(language):
    text = '1, ["#\\"#",\r\n "", "a//b"]'
    found = [(start, typed) for kind, start, typed in tokens(text, language) if kind == "string"]
    assert found == [(4, '"#\\"#"'), (14, '""'), (18, '"a//b"')]


def test_a_directive_is_lexed_and_operators_are_whole():
    text = '# define A "a/b""c" /* x */\nif (p->n != \'#\') // y'
    found = [token.text for token in tokens(text, "c") if token.kind not in ("space", "comment")]
    assert " ".join(found) == '# define A "a/b" "c" if ( p -> n != \'#\' )'


@every_language
@settings(max_examples=50, derandomize=True)
@given(st.text("ab1 \t\r\n\"'\\/*#-=>[]{}é\ufeff", max_size=30))
def test_the_tokens_of_any_text_join_to_it(language, text):
    found = list(tokens(text, language))
    assert "".join(token.text for token in found) == text
    assert all(token.text and text.startswith(token.text, token.start) for token in found)
