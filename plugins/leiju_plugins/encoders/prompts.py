"""The prompts that some embedding models expect before each text."""

import re
import tomllib
from importlib.resources import files


def find_prompt(model_name: str) -> str:
    """Return the prompt that prompts.toml lists for `model_name`, or an empty string."""
    content = files("leiju_plugins.encoders").joinpath("prompts.toml").read_text("utf-8")
    prompts: dict[str, str] = tomllib.loads(content)
    return next((text for key, text in prompts.items() if re.search(key, model_name.lower())), "")
