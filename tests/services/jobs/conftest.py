import errno

import pytest

from leiju.corpus import from_texts
from leiju.domain.settings import Settings
from leiju_services.jobs.executor import Executor
from leiju_services.jobs.local import LocalDispatcher
from leiju_services.jobs.reconciler import JobReconciler
from leiju_services.jobs.repository import JobRepository
from leiju_services.jobs.service import JobService, Submission
from leiju_services.jobs.task_storage import FIRST_STEP
from leiju_services.store.filesystem import FileSystemStore
from tests.services.samples import FEW


class SimulatedCrash(BaseException):
    """Bypasses `except Exception`, as SIGKILL does."""


class FailingStore(FileSystemStore):
    """After `remaining_writes` more writes, it is full or, if `is_fatal`, simulates a crash."""

    remaining_writes, is_fatal = float("inf"), False

    def create_object(self, key, content, *, durable=True):
        self._count_write()
        if self.remaining_writes < 0 and content:
            raise OSError(errno.ENOSPC, "No space left on device")
        return super().create_object(key, content, durable=False)

    def delete_objects(self, key):
        self._count_write()
        super().delete_objects(key)

    def _count_write(self):
        self.remaining_writes -= 1
        if self.remaining_writes < 0 and self.is_fatal:
            raise SimulatedCrash


class JobHarness:
    """In-process job services. The dispatcher is not started, so only `run_job` runs jobs."""

    crash_type = SimulatedCrash

    def __init__(self, root, shard_characters=10**6):
        self.root, self.store = root, FailingStore(root)
        self.repository = JobRepository(self.store)
        self.service = JobService(
            self.repository, LocalDispatcher(self.repository, 1), 100, shard_characters
        )
        self.reconciler = JobReconciler(self.repository, self.service.dispatcher)

    def submit_job(self, texts=FEW, clusters=2, key=None):
        request = Submission(Settings(clusters=clusters), {}, lambda _: from_texts(texts), "digest")
        return self.service.submit_job(request, key).id

    def run_job(self, job_id, cursor=FIRST_STEP, max_steps=99):
        executor = Executor(self.repository)
        while cursor and (max_steps := max_steps - 1) >= 0:
            shard_indices = reversed(range(cursor.shard_count))
            cursor = [
                executor.execute_task(job_id, cursor.step, shard_index)
                for shard_index in shard_indices
            ][-1]
        return cursor

    def read_result_file(self, job_id, name="assignments.csv"):
        return self.service.get_revisions(job_id).read_file(1, name)

    def list_stored_keys(self):
        files = filter(lambda path: path.is_file(), self.root.rglob("*"))
        return sorted(path.relative_to(self.root).as_posix() for path in files)


@pytest.fixture
def create_job_harness(tmp_path_factory):
    return lambda *arguments: JobHarness(tmp_path_factory.mktemp("store"), *arguments)


@pytest.fixture
def job_harness(create_job_harness):
    return create_job_harness()
