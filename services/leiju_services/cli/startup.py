"""Shorten the start-up of the commands that load NumPy and SciPy."""

import importlib.util
import sys

# Importing `scipy.sparse` reads every attribute of NumPy, which imports these unused submodules.
_UNUSED_NUMPY_SUBMODULES = ("f2py", "testing", "polynomial")


def defer_numpy_submodules() -> None:
    """Bind each of `_UNUSED_NUMPY_SUBMODULES` to a module that is executed on first use."""
    import numpy as np

    for name in _UNUSED_NUMPY_SUBMODULES:
        module_name = f"numpy.{name}"
        spec = None if module_name in sys.modules else importlib.util.find_spec(module_name)
        if spec and spec.loader:
            spec.loader = importlib.util.LazyLoader(spec.loader)
            sys.modules[module_name] = module = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(np, name, module)
