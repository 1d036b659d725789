"""Word the command line's help, and click's own messages, in the current language."""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator

import click

from leiju.messages import format_code, format_help, get_audience

# Each gettext message id of click that Leiju's commands can show, with its code.
CLICK_MESSAGE_CODES = {
    "Usage:": "click-usage",
    "Options": "click-options",
    "Commands": "click-commands",
    "Show this message and exit.": "click-help-option",
    "Show the version and exit.": "click-version-option",
    "required": "click-required",
    "default: {default}": "click-default",
    "env var: {var}": "click-variable",
    "Aborted!": "click-aborted",
    "Error: {message}": "click-error",
    "Try '{command} {option}' for help.": "click-try-help",
    "Invalid value: {message}": "click-invalid-value",
    "Invalid value for {param_hint}: {message}": "click-invalid-parameter",
    "Missing argument": "click-missing-argument",
    "Missing option": "click-missing-option",
    "Missing command.": "click-missing-command",
    "No such option {name!r}.": "click-unknown-option",
    "No such command {name!r}.": "click-unknown-command",
    "Did you mean {possibility}?": "click-suggestion",
    "(Did you mean one of: {possibilities}?)": "click-suggestions",
    "Got unexpected extra argument ({args})": "click-extra-argument",
    "Got unexpected extra arguments ({args})": "click-extra-arguments",
    "Option {name!r} does not take a value.": "click-unexpected-value",
    "Option {name!r} requires an argument.": "click-missing-value",
    "{value!r} is not a valid {number_type}.": "click-not-a-number",
    "{value} is not in the range {range}.": "click-out-of-range",
    "{value!r} is not one of {choices}.": "click-not-a-choice",
    "{name} {filename!r} is not readable.": "click-unreadable-path",
}
_CLICK_MODULES = (click.core, click.exceptions, click.formatting, click.parser, click.types)
# A line may break between these: a word or a character, with the punctuation that follows it.
_UNBREAKABLE_TEXT = re.compile(r"[“「（\[]?(?:[!-~]+|.)[，。、；：？！”」）\]]* *")
# Starts a paragraph that click does not wrap again.
_PREWRAPPED = "\b\n"


class LocalizedFormatter(click.HelpFormatter):
    """Words each help text that is a code, and wraps Chinese by its width in a terminal."""

    def write_heading(self, heading: str) -> None:
        self.write(f"{'':>{self.current_indent}}{format_code('cli-heading', text=heading)}\n")

    def write_text(self, text: str) -> None:
        super().write_text(_wrap_chinese(format_help(text), self.width - self.current_indent))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        rows = list(rows)
        term_width = min(max(len(term) for term, _ in rows), col_max) + col_spacing
        width = self.width - term_width - self.current_indent
        rows = [(term, _wrap_chinese(_format_definition(text), width)) for term, text in rows]
        super().write_dl(rows, col_max, col_spacing)


class LocalizedContext(click.Context):
    """Formats help with `LocalizedFormatter`."""

    formatter_class = LocalizedFormatter


def localize_command(command: click.Command) -> click.Command:
    """Make `command` and its subcommands word their help."""
    command.context_class = LocalizedContext
    for subcommand in getattr(command, "commands", {}).values():
        localize_command(subcommand)
    return command


def install_click_translations() -> None:
    """Route click's gettext calls to the catalogue. click has no hook for this."""
    for module in _CLICK_MODULES:
        vars(module).update(_=_translate_click_message, ngettext=_translate_click_plural)


def _translate_click_message(message_id: str) -> str:
    """Return the translation as a format string with the fields of `message_id`."""
    if get_audience().language == "en" or message_id not in CLICK_MESSAGE_CODES:
        return message_id
    fields = {
        name: f"{{{name}!{conversion}}}" if conversion else f"{{{name}}}"
        for _, name, _, conversion in string.Formatter().parse(message_id)
        if name
    }
    return format_code(CLICK_MESSAGE_CODES[message_id], **fields)


def _translate_click_plural(singular: str, plural: str, count: int) -> str:
    return _translate_click_message(singular if count == 1 else plural)


def _format_definition(text: str) -> str:
    """Word the first paragraph of `text`, keeping the bracketed details that click appends."""
    help_text, separator, details = text.partition("  [")
    help_text = format_help(CLICK_MESSAGE_CODES.get(help_text, help_text))
    return help_text.partition("\n\n")[0] + separator + details


def _wrap_chinese(text: str, width: int) -> str:
    if get_audience().language == "en":
        return text
    paragraphs = (paragraph.replace("\n", " ") for paragraph in text.split("\n\n") if paragraph)
    return "\n\n".join(_PREWRAPPED + "\n".join(_break_lines(part, width)) for part in paragraphs)


def _break_lines(paragraph: str, width: int) -> Iterator[str]:
    line = ""
    for piece in _UNBREAKABLE_TEXT.findall(paragraph):
        if line and _measure_width((line + piece).rstrip()) > width:
            yield line.rstrip()
            line = ""
        line += piece
    yield line


def _measure_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
