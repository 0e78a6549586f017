"""Gathers every message into the template, and makes up a language from it. Run it with `make words`."""

import io
import re
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

ROOT = Path(__file__).parents[2]
TEMPLATE = ROOT / "protocol/war_protocol/locales/war.pot"
_CALLS = {"phrase": None, "marked": None, "plural": (1, 2)}
_READERS = [("**.py", "python"), ("**.js", "javascript"), ("**.jinja", "jinja2.ext:babel_extract")]
_OPTIONS = {"**.js": {"jsx": False, "template_string": True, "parse_template_string": True}}

MADE_UP = "xx"
_GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβψδεφγηιξκλμνοπϙρστυϝωχϋζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΥϜΩΧΫΖ",
)


def extracted():
    for folder in "protocol", "server", "client":
        for file, _, message, _, _ in extract.extract_from_dir(ROOT / folder, _READERS, _OPTIONS, _CALLS):
            yield f"{folder}/{file}", message


def gathered():
    catalogue = Catalog()
    for file, message in extracted():
        catalogue.add(message, locations=[(file, None)])
    return catalogue


def template():
    written = io.BytesIO()
    pofile.write_po(written, gathered(), sort_by_file=True, omit_header=True, width=110)
    return written.getvalue()


def made_up(text):
    """The text with Greek letters for Latin ones, but for its {arguments}."""
    parts = re.split(r"(\{.*?\})", text)
    return "".join(part if part.startswith("{") else part.translate(_GREEK) for part in parts)


def install_made_up_language(folder):
    """Returns the environment in which War's programs have it."""
    catalogue = Catalog(locale="en")
    with TEMPLATE.open("rb") as file:
        for message in pofile.read_po(file):
            if message.id:
                catalogue.add(
                    message.id,
                    tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id),
                )
    (folder / MADE_UP / "LC_MESSAGES").mkdir(parents=True)
    with (folder / MADE_UP / "LC_MESSAGES/war.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    return {"WAR_LOCALES": str(folder)}


def escaped(text, allowed):
    """The Latin words on a screen that are neither allowed, nor part of an address or a command."""
    text = re.sub(r"https?://\S+|war-client \S+( --\w+)*", "", text)
    return set(re.findall(r"[A-Za-z]{2,}", text)) - set(allowed)


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    TEMPLATE.write_bytes(template())
