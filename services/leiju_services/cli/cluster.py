"""`leiju cluster`."""

from leiju.domain.classification_settings import CLASSIFYING_NAMES
from leiju_services.cli.fitting import create_run_command, run_job

command = create_run_command(run_job, "cli-cluster-help", CLASSIFYING_NAMES)
