"""The views that need no knowledge."""

from leiju import View, hookimpl


@hookimpl
def leiju_views() -> list[View]:
    from leiju_plugins.views.lexical import CharacterView, FunctionWordView, WordView

    return [WordView(), CharacterView(), FunctionWordView()]
