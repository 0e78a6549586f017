"""A page in its reader's language. The words go into its own code, so it fetches no others."""

import json
import re
from html import escape

import msgspec

from war_protocol.languages import ENGLISH, LANGUAGES
from war_protocol.phrases import catalogue, phrase, render

_STRING = r'("(?:[^"\\]|\\.)*")'
_PHRASE = re.compile(rf"\b(phrase|marked)\({_STRING}")
_PLURAL = re.compile(rf"\bplural\({_STRING},{_STRING}")
# Every language's rule for plurals repeats itself from 100 on, each hundred.
_COUNTS_LISTED = 200
# What a page says before its code has run, or if it never does.
_WITHOUT_CODE = {
    "grown_ups": phrase("War: for grown-ups"),
    "too_old": phrase(
        "War could not start. Load the page again; if you still see this, the browser is too old. "
        "War needs Safari 15 (iPadOS 15), Chrome 92 or Firefox 99, or later."
    ),
    "no_script": phrase("War needs JavaScript. Turn it on, or use war-client in a terminal."),
}


def _plural_forms(language: str) -> list[int]:
    """Return, for each count, the number of the form that it takes."""
    # gettext has no public way to ask.
    return list(map(vars(catalogue(language))["plural"], range(_COUNTS_LISTED)))


def translated_code(code: str, language: str) -> str:
    """Return minified code with each message translated. `kit/phrases.js` says what becomes of a plural."""
    if language == ENGLISH:
        return code
    words, forms = catalogue(language), _plural_forms(language)
    # For each form, a count that takes it. One that is only for millions is never needed.
    counts = [forms.index(form) if form in forms else 0 for form in range(max(forms) + 1)]

    def one(call: re.Match[str]) -> str:
        return f"{call[1]}({_literal(words.gettext(json.loads(call[2])))}"

    def several(call: re.Match[str]) -> str:
        translated = [words.ngettext(json.loads(call[1]), json.loads(call[2]), count) for count in counts]
        return f"plural({_literal(translated)},null"

    return _PLURAL.sub(several, _PHRASE.sub(one, code))


def _literal(value: object) -> str:
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def translated_page(page: str, language: str, of_the_device: str) -> str:
    """Fill in a page's {fields}. `kit/language.js` reads `facts`."""
    facts = {
        "languages": {code: [each.name, each.signs] for code, each in LANGUAGES.items()},
        "ofTheDevice": of_the_device,
        "pluralForms": "" if language == ENGLISH else "".join(map(str, _plural_forms(language))),
    }
    words = {name: escape(render(text, language)) for name, text in _WITHOUT_CODE.items()}
    return page.format(
        language=language, direction=LANGUAGES[language].direction, facts=_literal(facts), **words
    )
