"""The catalogue is complete, agrees with the source, and is worded for each interface."""

import ast
import re
from functools import cache

import pytest
from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser
from fluent.syntax import ast as fluent

from leiju.domain.reasons import build_reason_table
from leiju.domain.settings import Settings
from leiju.interfaces.registry import get_registry
from leiju.messages import LANGUAGES, Audience
from leiju.messages.audience import INTERFACES
from leiju.messages.catalogue import CATALOGUE_DIRECTORY, CODE_PATTERN, has_message
from leiju.messages.patterns import format_method, format_option, format_pattern, format_setting
from leiju.pipeline.step import STAGES
from tests.messages.sources import find_bypassing_text, get_template, list_bypasses, parse_sources

# The codes of these labels are derived from a name.
LABEL = re.compile(r"(setting|option|method|field|reason|stage)-(?!.*-help$).*")
# The page never shows these.
TERMINAL_CODE = re.compile(r"(cli|click|operator)-.*|.*-cli-.*")
LABEL_SPACE = re.compile(r" (?=[「\u4e00-\u9fff])|(?<=[」\u4e00-\u9fff]) ")
FLAG_OR_COMMAND = re.compile(r"(?<![\w-])--[a-z]|\bleiju [a-z]+\b|LEIJU_")


@cache
def parse_catalogue(language):
    messages = {}
    for path in sorted((CATALOGUE_DIRECTORY / language).glob("*.ftl")):
        for entry in FluentParser(with_spans=False).parse(path.read_text("utf-8")).body:
            assert isinstance(entry, fluent.Message | fluent.BaseComment), (path, entry.content)
            if isinstance(entry, fluent.Message):
                code = entry.id.name
                assert code not in messages, f"{code} is defined twice"
                assert code.startswith(f"{path.stem}-"), f"{code} is in {path.name}"
                messages[code] = entry
    return messages


def walk_message(node, language, interface=None):
    """Yield the nodes of `node` and of the messages it refers to, as `interface` selects them."""
    yield node
    match node:
        case fluent.MessageReference():
            children = [parse_catalogue(language)[node.id.name].value]
        case fluent.SelectExpression(selector=fluent.VariableReference()) if (
            interface and node.selector.id.name == "interface"
        ):
            variants = {variant.key.name: variant for variant in node.variants}
            children = [variants.get(interface) or next(v for v in node.variants if v.default)]
        case fluent.BaseNode():
            children = vars(node).values()
        case list():
            children = node
        case _:
            children = []
    for child in children:
        yield from walk_message(child, language, interface)


def list_variables(code, language):
    nodes = walk_message(parse_catalogue(language)[code].value, language)
    names = {node.id.name for node in nodes if isinstance(node, fluent.VariableReference)}
    return names - {"interface"}


def walk_sources():
    for file_name, tree in parse_sources().items():
        for node in ast.walk(tree):
            yield file_name, node


def test_every_message_has_both_languages():
    assert len(parse_catalogue("en")) > 100
    assert parse_catalogue("en").keys() ^ parse_catalogue("zh").keys() == set()


def test_chinese_messages_are_translated():
    def get_text(language, code):
        nodes = walk_message(parse_catalogue(language)[code].value, language)
        return "".join(node.value for node in nodes if isinstance(node, fluent.TextElement))

    untranslated_codes = [
        code
        for code in parse_catalogue("zh")
        if re.search(r"[a-z]{2} [a-z]{2}", get_text("en", code))
        and not re.search(r"[\u4e00-\u9fff]", get_text("zh", code))
    ]
    assert untranslated_codes == []


def test_no_text_for_users_bypasses_the_catalogue():
    assert list_bypasses() == []


@pytest.mark.parametrize(
    ("source", "is_bypass"),
    [
        ('raise InputError(f"bad {name}")', True),
        ('notes.append(f"Skipped {count} rows.")', True),
        ('click.echo("已跳过空行。")', True),
        ('click.option("--out", help="The run directory.")', True),
        ('@click.command()\ndef command():\n    """Do it."""', True),
        ('raise InputError(Message("core-error"))', False),
        ('_log.error("The store failed")', False),
    ],
)
def test_bypassing_text_is_recognized(source, is_bypass):
    assert any(find_bypassing_text("shared/a.py", ast.parse(source))) == is_bypass


def test_every_used_code_is_defined():
    areas = {code.partition("-")[0] for code in parse_catalogue("en")}
    undefined_codes = {
        (file_name, text)
        for file_name, node in walk_sources()
        if (text := get_template(node))
        and CODE_PATTERN.fullmatch(text)
        and (text.partition("-")[0] in areas or text.endswith("-help"))
        and text not in get_registry().methods
        and not has_message(text)
    }
    assert undefined_codes == set()


def test_every_defined_code_is_used():
    templates = {get_template(node) for _, node in walk_sources()} - {None}
    prefixes = tuple(
        match[1] for text in templates if (match := re.match(r"([a-z]+-[a-z0-9-]*)\{}", text))
    )
    references = {
        node.id.name
        for language in LANGUAGES
        for node in walk_message(list(parse_catalogue(language).values()), language)
        if isinstance(node, fluent.MessageReference)
    }
    unused_codes = [
        code
        for code in parse_catalogue("en").keys() - templates - references
        if not LABEL.fullmatch(code) and not code.startswith(prefixes)
    ]
    assert unused_codes == []


def test_calls_pass_the_variables_of_their_message():
    mismatches = []
    for file_name, node in walk_sources():
        match node:
            case ast.Call(
                func=ast.Name(id="Message" | "format_code"), args=[ast.Constant(value=code)]
            ) if all(keyword.arg for keyword in node.keywords):
                variables = list_variables(code, "en") | list_variables(code, "zh")
                if variables != {keyword.arg for keyword in node.keywords}:
                    mismatches.append((file_name, code, variables))
    assert mismatches == []


def test_settings_knowledge_reasons_and_stages_have_labels():
    registry = get_registry()
    built_in_methods = [
        method
        for method in registry.methods.values()
        if type(method).__module__.startswith("leiju_plugins.")
    ]
    reasons = [*build_reason_table(None).values(), *(m.unusable_reason for m in built_in_methods)]
    names = [
        *(f"setting {name}" for name in Settings.model_fields),
        *(f"setting {kind}" for method in built_in_methods for kind in method.needs),
        *(f"reason {reason}" for reason in reasons),
        *(f"stage {stage}" for stage in STAGES),
    ]
    assert [name for name in names if not has_message(re.sub("[ _]", "-", name))] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_on_the_page_names_a_flag(language):
    offending_codes = {
        code
        for code, message in parse_catalogue(language).items()
        if not TERMINAL_CODE.fullmatch(code)
        for node in walk_message(message.value, language, "page")
        if isinstance(node, fluent.TextElement | fluent.StringLiteral)
        and FLAG_OR_COMMAND.search(node.value)
    }
    assert offending_codes == set()


@pytest.mark.parametrize("interface", INTERFACES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_wording_equals_that_of_the_reference_implementation(language, interface):
    audience = Audience(language, interface)
    functions = {
        "SETTING": lambda name: format_setting(str(name), audience),
        "METHOD": lambda name: format_method(str(name), audience),
        "OPTION": lambda name, method_name: format_option(str(name), str(method_name), audience),
    }
    bundle = FluentBundle([language], functions, use_isolating=False)
    bundle.add_resource(fluent.Resource(list(parse_catalogue(language).values())))
    for code in parse_catalogue(language):
        for value in (0, 1, 12345, "{ 值 }"):
            values = dict.fromkeys(list_variables(code, language), value)
            expected, errors = bundle.format_pattern(
                bundle.get_message(code).value, values | {"interface": interface}
            )
            actual = format_pattern(code, values, audience)
            assert errors == []
            assert LABEL_SPACE.sub("", actual) == LABEL_SPACE.sub("", expected), code
