"""The browser's words: the server's own catalogue, put into the page so that it costs no request."""

import json
from functools import cache

from war_protocol.phrases import ENGLISH, catalogue

# Every language's rule for plurals repeats itself from 100 on, each hundred.
_COUNTS_LISTED = 200


@cache
def with_words(page: bytes, language: str) -> bytes:
    """Return a page that reads in this language. `kit/phrases.js` takes the words out again."""
    if language == ENGLISH:
        return page
    # gettext has no public way to list a catalogue. A plural's key is its message and the form's number.
    words = vars(catalogue(language))
    messages = {
        key if isinstance(key, str) else f"{key[0]}|{key[1]}": text for key, text in words["_catalog"].items()
    }
    forms = [words["plural"](count) for count in range(_COUNTS_LISTED)]
    data = json.dumps({"messages": messages, "forms": forms}).replace("<", "\\u003c")
    tag = f'<script type="application/json" id="words">{data}</script>'
    return page.replace(b'lang="en"', f'lang="{language}"'.encode()).replace(
        b"</head>", f"{tag}</head>".encode()
    )
