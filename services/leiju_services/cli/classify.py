"""`leiju classify`."""

from typing import Any

from leiju.domain.classification_settings import CLUSTERING_ONLY_NAMES, require_categories
from leiju_services.cli.fitting import create_run_command, run_job


def _classify_file(**flags: Any) -> None:
    require_categories(flags)
    run_job(**flags)


command = create_run_command(_classify_file, "classify-cli-command-help", CLUSTERING_ONLY_NAMES)
