"""The flags of `leiju cluster` that are derived from the fields of `Settings`."""

from collections.abc import Container, Mapping
from typing import Any, Literal, get_args, get_origin

import click
from pydantic.fields import FieldInfo

from leiju.domain.settings import Period, SettingKind, Settings
from leiju.domain.validation import validate_model
from leiju.interfaces.registry import get_registry
from leiju.messages import Message, format_help, format_message, join_messages
from leiju_services.cli.params import PATH_TYPE, KeyValueType
from leiju_services.option_values import parse_option_value

_FILE_FORMAT_HELP = {
    SettingKind.WORD_LIST: "cli-word-list-help",
    SettingKind.NAMED_LISTS: "cli-named-lists-help",
}


class _SettingOption(click.Option):
    """Joins its help from several texts, only when the help is shown."""

    def __init__(
        self,
        declarations: list[str],
        help_texts: list[str],
        default_value: object,
        **attributes: Any,
    ) -> None:
        super().__init__(declarations, **attributes)
        self._help_texts, self._default_value = help_texts, default_value

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        sentences = list(map(format_help, self._help_texts))
        if self._default_value:
            sentences.append(Message("cli-default-help", value=str(self._default_value)))
        self.help = format_message(join_messages(sentences))
        return super().get_help_record(ctx)


def add_setting_flags(command: click.Command, excluded_names: Container[str] = ()) -> click.Command:
    """Add a flag for each field of `Settings`, which also supplies the defaults."""
    command.params += [
        _create_flag(name, field)
        for name, field in Settings.model_fields.items()
        if name not in excluded_names
    ]
    return command


def parse_setting_flags(flags: Mapping[str, Any]) -> Settings:
    """Return the `Settings` that `flags` specify, reading the list files that they name."""
    from leiju.domain.setting_files import read_setting_files

    values = {name: flags[name] for name in Settings.model_fields if flags.get(name) is not None}
    values["options"] = {
        name: parse_option_value(value) for name, value in flags.get("options", ())
    }
    return validate_model(Settings, read_setting_files(values))


def _create_flag(name: str, field: FieldInfo) -> click.Option:
    flag, help_texts = "--" + name.replace("_", "-"), [field.description or ""]
    attributes: dict[str, Any] = {"metavar": "NAME"}
    if name == "options":
        flag = "--set"
        attributes = {"type": KeyValueType(), "multiple": True, "metavar": "OPTION=VALUE"}
    elif name == "clusters":
        attributes = {"metavar": "K[,K2...]"}
    elif name == "method":
        help_texts.append("cli-see-methods-help")
    elif name == "segmenter":
        attributes = {"metavar": "|".join(sorted(get_registry().segmenters))}
    elif kind := next((kind for kind in _FILE_FORMAT_HELP if kind in field.metadata), None):
        attributes = {"type": PATH_TYPE, "metavar": "FILE"}
        help_texts.append(_FILE_FORMAT_HELP[kind])
    elif SettingKind.COLUMN in field.metadata:
        attributes = {"metavar": "COLUMN"}
    elif name == "period":
        attributes = {"metavar": "|".join(get_args(Period))}
    elif get_origin(field.annotation) is Literal:
        attributes = {"metavar": "|".join(get_args(field.annotation))}
    elif field.annotation in (int, float, bool):
        attributes = {"type": field.annotation}
    return _SettingOption([flag, name], help_texts, field.default, **attributes)
