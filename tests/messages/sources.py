"""Find message codes, and text that bypasses the catalogue, in the product's source.

`python -m tests.messages.sources [PATH...]` lists the text that bypasses it.
"""

import ast
import re
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGE_DIRECTORIES = [ROOT / name for name in ("shared", "plugins", "services")]
_PROSE = re.compile(
    r"^[A-Z][a-z]*,? .*[a-z]{2}|[A-Za-z]{2} [a-z]{2,}.*[.:?] ?$|[\u4e00-\u9fff]{2}。$", re.DOTALL
)
_USER_ERRORS = re.compile(
    r"(Input|Limit|NotFound|Conflict|Service|QueueFull|Transient|Usage)Error"
    r"|HTTPException|ClickException|BadParameter"
)
# Their text is for programmers and operators: logs, programming errors and patterns.
_EXEMPT_CALLS = re.compile(
    r"_log\.\w+|re\.\w+|warnings\.warn|cast|log_failure|FastAPI|ExportFormat|\w+\.execute"
    r"|(Assertion|Attribute|Connection|Key|Lookup|NotImplemented|Runtime|Type|Value)Error"
)
_EXEMPT_FILES = {
    "shared/leiju/testing.py": "the assertions of the conformance suite",
    "shared/leiju/result/llm/prompts.py": "prompts, which only a model reads",
    "services/leiju_services/cli/localization.py": "click's message ids",
    "services/leiju_services/gateway/metrics.py": "the help of Prometheus metrics",
}
_EXEMPT_VARIABLES = {"_STATUS_DESCRIPTIONS", "_TURTLE_HEADER", "PROBE_TEXT"}


@cache
def parse_sources():
    paths = sorted(path for directory in PACKAGE_DIRECTORIES for path in directory.rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def get_template(node):
    """Return the text of a string literal, with `{}` for each field of an f-string."""
    match node:
        case ast.Constant(value=str()):
            return node.value
        case ast.JoinedStr():
            return "".join(get_template(part) or "{}" for part in node.values)
    return None


def find_bypassing_text(file_name, tree):
    """Yield the line and the text of each English or Chinese sentence that a user may see."""
    if file_name in _EXEMPT_FILES:
        return
    nodes = [tree]
    while nodes:
        node = nodes.pop()
        if (template := get_template(node)) is not None:
            if _PROSE.search(template):
                yield node.lineno, template
        elif not _is_exempt(file_name, node):
            nodes += ast.iter_child_nodes(node)
            yield from _find_other_bypasses(node)


def _find_other_bypasses(node):
    match node:
        case ast.Call() if _USER_ERRORS.fullmatch(ast.unparse(node.func).rpartition(".")[2]):
            for template in filter(None, map(get_template, node.args)):
                if not _PROSE.search(template):
                    yield node.lineno, template
        case ast.FunctionDef() if docstring := ast.get_docstring(node):
            for decorator in map(ast.unparse, node.decorator_list):
                if re.match(r"\w+\.(command|group)\(", decorator) and "help=" not in decorator:
                    yield node.lineno, docstring


def _is_exempt(file_name, node):
    match node:
        case ast.Expr(value=ast.Constant()):  # A docstring.
            return True
        case ast.FunctionDef(name="__repr__"):
            return True
        case ast.Call():
            return _EXEMPT_CALLS.fullmatch(ast.unparse(node.func)) is not None
        case ast.keyword(arg="description" | "summary"):  # The OpenAPI document.
            return file_name.startswith("services/")
        case ast.Assign(targets=[ast.Name(id=name)]):
            return name in _EXEMPT_VARIABLES
    return False


def list_bypasses():
    return [
        f"{file_name}:{line}: {text[:70]!r}"
        for file_name, tree in parse_sources().items()
        for line, text in sorted(find_bypassing_text(file_name, tree))
    ]


if __name__ == "__main__":
    for bypass in list_bypasses():
        if bypass.startswith(tuple(sys.argv[1:]) or ""):
            print(bypass)
