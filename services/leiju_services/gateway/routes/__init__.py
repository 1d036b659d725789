"""The routes, with one module for each resource."""

from leiju_services.gateway.routes import append as append
from leiju_services.gateway.routes import (
    assign,
    files,
    jobs,
    knowledge,
    methods,
    operations,
    page,
    previews,
    results,
    settings,
    setups,
)

_MODULES = (
    jobs,
    files,
    results,
    assign,
    append,
    previews,
    knowledge,
    methods,
    settings,
    operations,
    page,
    setups,
)
ROUTERS = tuple(module.router for module in _MODULES)
