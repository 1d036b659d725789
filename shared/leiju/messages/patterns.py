"""Evaluate parsed Fluent patterns.

`fluent.runtime` does this for every locale, but takes 50 ms to import. The tests compare the two
on each message of the catalogue.
"""

from collections.abc import Mapping
from itertools import pairwise

from fluent.syntax import ast

from leiju.messages.audience import Audience
from leiju.messages.catalogue import has_message, load_message

type Scalar = str | int | float


def format_pattern(code: str, values: Mapping[str, Scalar], audience: Audience) -> str:
    """Return the message `code` with its variables set to `values`."""
    values = {**values, "interface": audience.interface}
    return _format_scalar(
        _evaluate_node(load_message(audience.language, code).value, values, audience)
    )


def format_setting(name: str, audience: Audience) -> str:
    """Implement `SETTING(name)`: a flag, a keyword, a field or the label of a control."""
    code = "setting-" + name.replace("_", "-")
    label = name
    if has_message(code):
        entry = load_message(audience.language, code)
        for attribute in entry.attributes:
            if attribute.id.name == audience.interface:
                return _format_scalar(_evaluate_node(attribute.value, {}, audience))
        label = format_pattern(code, {}, audience)
    values = {"name": name, "flag": "--" + name.replace("_", "-"), "label": label}
    return format_pattern("core-setting", values, audience)


def format_option(name: str, method_name: str, audience: Audience) -> str:
    """Implement `OPTION(name, method_name)`, which names a method's option."""
    code = f"option-{method_name}-{name}".replace("_", "-")
    label = format_pattern(code, {}, audience) if has_message(code) else name
    return format_pattern("core-option", {"name": name, "label": label}, audience)


def format_method(name: str, audience: Audience) -> str:
    """Implement `METHOD(name)`: a method's name, or its label on the page."""
    code = f"method-{name}"
    label = format_pattern(code, {}, audience) if has_message(code) else name
    return format_pattern("core-method", {"name": name, "label": label}, audience)


def _evaluate_node(node: object, values: Mapping[str, Scalar], audience: Audience) -> Scalar:
    def evaluate_child(child: object) -> Scalar:
        return _evaluate_node(child, values, audience)

    match node:
        case ast.Pattern():
            return _join_parts(
                [_format_scalar(evaluate_child(element)) for element in node.elements]
            )
        case ast.TextElement():
            return node.value
        case ast.Placeable():
            return evaluate_child(node.expression)
        case ast.StringLiteral():
            return node.parse()["value"]
        case ast.VariableReference():
            return values[node.id.name]
        case ast.MessageReference(attribute=None):
            return format_pattern(node.id.name, values, audience)
        case ast.SelectExpression():
            return evaluate_child(
                _select_variant(node, evaluate_child(node.selector), audience).value
            )
        case ast.FunctionReference(id=ast.Identifier(name="SETTING")):
            [name] = map(evaluate_child, node.arguments.positional)
            return format_setting(str(name), audience)
        case ast.FunctionReference(id=ast.Identifier(name="OPTION")):
            name, method_name = map(evaluate_child, node.arguments.positional)
            return format_option(str(name), str(method_name), audience)
        case ast.FunctionReference(id=ast.Identifier(name="METHOD")):
            [name] = map(evaluate_child, node.arguments.positional)
            return format_method(str(name), audience)
    raise KeyError(f"The Fluent expression {type(node).__name__} is not supported.")


def _join_parts(parts: list[str]) -> str:
    """Join `parts`. Beside Chinese, a flag or a keyword gets a space, and a 「label」 gets none."""
    for index, (left, right) in enumerate(pairwise(list(parts))):
        if right.startswith("「"):
            parts[index] = parts[index].removesuffix(" ")
        elif left.endswith("」"):
            parts[index + 1] = right.removeprefix(" ")
        elif (_is_code(left) and _is_han(right[:1])) or (_is_han(left[-1:]) and _is_code(right)):
            parts[index] += " "
    return "".join(parts)


def _is_code(part: str) -> bool:
    return part.startswith(("--", "`")) and part.isascii()


def _is_han(character: str) -> bool:
    return "\u4e00" <= character <= "\u9fff"


def _select_variant(node: ast.SelectExpression, value: Scalar, audience: Audience) -> ast.Variant:
    keys = {str(value)}
    if not isinstance(value, str):
        # The CLDR plural categories. Chinese has only `other`.
        keys.add("one" if value == 1 and audience.language == "en" else "other")
    for variant in node.variants:
        key = variant.key
        if (key.name if isinstance(key, ast.Identifier) else key.value) in keys:
            return variant
    return next(variant for variant in node.variants if variant.default)


def _format_scalar(value: Scalar) -> str:
    if isinstance(value, float):
        return f"{value:,.10g}"
    return f"{value:,}" if isinstance(value, int) else value
