"""Run each operation through Python, the CLI or a gateway, for everything.py."""

import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import leiju
from benchmarks.process import LEIJU
from leiju.corpus import read_corpus

INPUT_ERROR_EXIT_CODE = 2


@dataclass(frozen=True)
class Case:
    name: str
    settings: dict = field(default_factory=lambda: {"clusters": 20})
    knowledge_kinds: tuple[str, ...] = ()
    text_column: str = "text"


class PythonInterface:
    def __init__(self, directory: Path, knowledge: dict[str, Path]):
        self.directory, self.knowledge = directory, knowledge
        self.run_directory = directory / "run"

    def select_knowledge(self, case: Case) -> dict[str, Path]:
        return {kind: self.knowledge[kind] for kind in case.knowledge_kinds}

    def cluster_file(self, path: Path, case: Case) -> None:
        texts = read_corpus(path, text=[case.text_column]).texts
        self.result = leiju.cluster(texts, **case.settings, **self.select_knowledge(case))
        self.result.save(self.run_directory, force=True)

    def assign_file(self, path: Path) -> None:
        self.result.assign(read_corpus(path, text=["text"]).texts)

    def append_file(self, path: Path) -> None:
        appended = self.result.append_records(read_corpus(path, text=["text"]).texts)
        appended.save(self.directory / "appended", force=True)

    def classify_file(self, path: Path) -> None:
        result = leiju.classify(read_corpus(path, text=["text"]).texts, self.knowledge["taxonomy"])
        result.save(self.run_directory, force=True)

    def apply_edit(self, operation: str, *arguments: object) -> None:
        getattr(self.result, operation)(*arguments).save(self.run_directory, force=True)

    def export_workbook(self) -> None:
        self.result.export(self.directory / "rows.xlsx", force=True)


class CommandLineInterface(PythonInterface):
    def run_command(self, *arguments: object) -> None:
        process = subprocess.run([*LEIJU, *map(str, arguments)], capture_output=True, text=True)
        if process.returncode == INPUT_ERROR_EXIT_CODE:
            raise leiju.InputError(process.stderr)
        process.check_returncode()

    def cluster_file(self, path: Path, case: Case) -> None:
        shutil.rmtree(self.run_directory, ignore_errors=True)
        options = case.settings | self.select_knowledge(case)
        flags = [f"--{name}={value}" for name, value in options.items()]
        self.run_command(
            "cluster", path, "--text", case.text_column, "--out", self.run_directory, *flags
        )

    def assign_file(self, path: Path) -> None:
        output_path = self.directory / "new.csv"
        self.run_command("assign", self.run_directory, path, "--out", output_path, "--force")

    def append_file(self, path: Path) -> None:
        output_path = self.directory / "appended"
        self.run_command("append", self.run_directory, path, "--out", output_path, "--force")

    def classify_file(self, path: Path) -> None:
        flags = ["--taxonomy", self.knowledge["taxonomy"], "--text", "text", "--force"]
        self.run_command("classify", path, "--out", self.run_directory, *flags)

    def apply_edit(self, operation: str, *arguments: object) -> None:
        self.run_command("edit", self.run_directory, operation, *arguments)

    def export_workbook(self) -> None:
        output_path = self.directory / "rows.xlsx"
        self.run_command("export", self.run_directory, "--out", output_path, "--force")


class GatewayInterface(PythonInterface):
    """Includes the upload and the download of the run directory.

    The wiki pack is registered on the gateway as "pack"; other knowledge is uploaded with the job.
    """

    def __init__(self, directory: Path, knowledge: dict[str, Path], client):
        super().__init__(directory, knowledge | {"wiki": "pack"})
        self.client = client

    def cluster_file(self, path: Path, case: Case) -> None:
        job_id = self.client.submit_file(
            path, text=[case.text_column], knowledge=self.select_knowledge(case), **case.settings
        )
        self.client.wait(job_id)
        self.client.download(job_id, self.run_directory, force=True)
        self.remote_run = self.client.run(job_id)

    def assign_file(self, path: Path) -> None:
        self.remote_run.assign_file(path, self.directory / "new.csv", text=["text"], force=True)

    def append_file(self, path: Path) -> None:
        job_id = self.remote_run.append_file(path, text=["text"])
        self.client.wait(job_id)
        self.client.download(job_id, self.directory / "appended", force=True)

    def classify_file(self, path: Path) -> None:
        self.cluster_file(path, Case("classify", {}, ("taxonomy",)))

    def apply_edit(self, operation: str, *arguments: object) -> None:
        getattr(self.remote_run, operation)(*arguments)

    def export_workbook(self) -> None:
        self.remote_run.export(self.directory / "rows.xlsx", force=True)
