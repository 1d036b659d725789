"""The exceptions that Leiju raises for invalid input."""

from typing import Self

from leiju.messages import format_message, get_error_message, get_message_code


class LocalizedError(Exception):
    """An error whose argument is a `Message` or a plain string. `str` words it for the audience."""

    default_code = "core-error"
    """The `code` of an error that was raised with a plain string."""

    @classmethod
    def from_worded_text(cls, text: str, code: str | None) -> Self:
        """Return the error that a server reported as `text` and `code`."""
        error = cls(text)
        error.default_code = code or cls.default_code
        return error

    @property
    def code(self) -> str:
        """The stable code of the cause."""
        return get_message_code(get_error_message(self)) or self.default_code

    def __str__(self) -> str:
        match self.args:
            case [str() as message]:
                return format_message(message)
        return super().__str__()


class InputError(LocalizedError, ValueError):
    """Invalid input. The message names the cause and the remedy, and is shown to the user."""

    default_code = "core-invalid-input"


class LimitError(InputError):
    """Input that exceeds a configured size limit."""
