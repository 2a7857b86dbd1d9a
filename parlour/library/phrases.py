"""The words that the library shows. Each key is its own English, so a game needs no strings."""

from ..shared.rules.description import Option
from ..shared.rules.text import Strings, read_strings, text

_TRANSLATIONS = read_strings(__file__)


def with_library_strings(strings: Strings) -> Strings:
    """A game's strings with the library's added. The game's own take precedence."""
    english = {key: key for key in _TRANSLATIONS["tr"]}
    return {
        language: {**english, **_TRANSLATIONS.get(language, {}), **own}
        for language, own in strings.items()
    }


def target_option(*targets: int) -> Option:
    """The option `target`, whose first value is the default. A target of 0 is one hand."""
    labels = tuple(str(target) if target else text("One hand") for target in targets)
    return Option("target", text("Play to"), targets[0], targets, labels)


def named_option(name: str, *values: str | bool) -> Option:
    """An option whose first value is the default.

    Its label is the key `option.NAME`, and that of a value that is a string is `NAME.VALUE`.
    """
    labels = tuple(text(f"{name}.{value}") for value in values if isinstance(value, str))
    return Option(name, text(f"option.{name}"), values[0], values, labels)
