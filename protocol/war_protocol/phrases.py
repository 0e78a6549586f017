"""What War says to people: each a whole sentence or label, with named arguments.

A phrase remembers its message and its arguments, so the server can send the same one to readers of
different languages. Never cut one up, compare it or put it in an f-string: that leaves plain text, which
nobody can translate. Give it to another phrase, or to `joined`.

`make words` gathers the messages from the calls of `phrase` and `plural`, here and in the browser's code.
"""

import gettext
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from war_protocol.languages import LOCALES, OWN_LANGUAGE


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """The messages are English themselves, so its catalogue is empty."""
    return gettext.translation("war", LOCALES, [language], fallback=True)


_OWN = catalogue(OWN_LANGUAGE)
_own_message = cache(_OWN.gettext)


class Phrase(str):
    """As a string, it is in this process's own language. `render` gives it in any other."""

    __slots__ = ("arguments", "counted", "message")
    message: str
    arguments: dict[str, object]
    # Where a number decides the wording: the message for several, and that number.
    counted: tuple[str, int] | None


def phrase(message: str, /, **arguments: object) -> str:
    made = Phrase(_own_message(message).format_map(arguments))
    made.message, made.arguments, made.counted = message, arguments, None
    return made


def plural(one: str, several: str, count: float, /, **arguments: object) -> str:
    """In both messages, `{count}` is the number."""
    # gettext chooses by whole numbers, and 1.5 minutes are several.
    whole = int(count) if count == int(count) else 2
    arguments["count"] = f"{count:.10g}"
    made = Phrase(_OWN.ngettext(one, several, whole).format_map(arguments))
    made.message, made.arguments, made.counted = one, arguments, (several, whole)
    return made


def render(text: str, language: str) -> str:
    """Return a phrase as plain text in that language. Other text, such as a name, stays as it is."""
    if language == OWN_LANGUAGE or not isinstance(text, Phrase):
        return str(text)
    words = catalogue(language)
    message = words.ngettext(text.message, *text.counted) if text.counted else words.gettext(text.message)
    arguments = {
        name: render(value, language) if isinstance(value, Phrase) else value
        for name, value in text.arguments.items()
    }
    return message.format_map(arguments)


def renderer(language: str) -> Callable[[str], str]:
    """Return `render` for one language. It is called for every phrase of every frame."""
    return str if language == OWN_LANGUAGE else partial(render, language=language)


def joined(parts: Iterable[str], separator: str = " ") -> str:
    """Return sentences or labels one after another, without those that are empty."""
    named = {f"part{number}": part for number, part in enumerate(filter(None, parts))}
    if not named:
        return ""
    layout = separator.join(f"{{{name}}}" for name in named)
    return phrase(layout, **named)


def listed(words: Sequence[str]) -> str:
    """Return "Ada, Ben and Cy"."""
    if len(words) < 2:
        return joined(words)
    return phrase("{others} and {last}", others=joined(words[:-1], ", "), last=words[-1])


def either(words: Sequence[str]) -> str:
    """Return "Ada, Ben or Cy"."""
    if len(words) < 2:
        return joined(words)
    return phrase("{others} or {last}", others=joined(words[:-1], ", "), last=words[-1])


def said_by(error: Exception) -> str:
    """Return the phrase that an error was raised with. `str(error)` would leave plain text."""
    return error.args[0] if error.args and isinstance(error.args[0], Phrase) else str(error)
