import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju_services.jobs.task_storage import SINGLE_PROCESS_STEP, StepCursor
from leiju_services.workers.connection import connect_to_redis
from leiju_services.workers.leases import LeaseManager
from tests.harness.services import ServiceHarness, wait_until

SHARDED = StepCursor(1, "preprocess", 4, 0.2, 0.4)
JOIN = StepCursor(2, "represent")


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with ServiceHarness(tmp_path_factory.mktemp("leases")) as harness:
        harness.start_redis("--save", "")
        yield connect_to_redis(harness.environment["LEIJU_BROKER"])


def advance_to_sharded_step(redis, lease_seconds=60):
    redis.flushall()
    manager = LeaseManager(redis, lease_seconds)
    lease, _ = manager.claim_task(manager.register_job("job", is_small_job=False))
    return manager, manager.complete_task(lease, SHARDED)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 9)), max_size=30))
def test_each_shard_runs_once_however_messages_and_reports_repeat(redis, operations):
    manager, notification = advance_to_sharded_step(redis)
    notifications, leases, completed_shards = [notification], [], set()
    for is_claim, index in [*operations, *[(True, -1), *((False, n) for n in range(4))] * 5]:
        if is_claim:
            lease, notification = manager.claim_task(notifications[index % len(notifications)])
            if lease and lease.step_index == JOIN.step:
                assert completed_shards == {0, 1, 2, 3}
                break
            leases += [lease] if lease else []
        else:
            lease = leases[index % len(leases)] if leases else None
            notification = lease and manager.complete_task(lease, JOIN)
            completed_shards |= {lease.shard_index} if lease else set()
        notifications += [notification] if notification else []
    else:
        pytest.fail("The join step was never claimed.")
    assert [lease.shard_index for lease in leases] == [0, 1, 2, 3]
    assert len(notifications) == 5


def test_an_expired_lease_is_reassigned(redis):
    manager, notification = advance_to_sharded_step(redis, lease_seconds=0.05)
    stale, _ = manager.claim_task(notification)
    fresh, _ = manager.claim_task(wait_until(lambda: manager.recover_stalled_task("job")))
    assert fresh.shard_index == stale.shard_index
    assert (manager.renew_lease(stale), manager.renew_lease(fresh)) == (False, True)
    manager.complete_task(stale, JOIN)
    assert manager.get_progress(["job"])["job"].progress == pytest.approx(0.2)
    manager.complete_task(fresh, JOIN)
    assert manager.get_progress(["job"])["job"].progress == pytest.approx(0.25)


def test_a_waiting_job_is_not_sent_or_registered_again(redis):
    manager, _ = advance_to_sharded_step(redis)
    assert (
        manager.recover_stalled_task("job")
        is manager.register_job("job", is_small_job=False)
        is None
    )


def test_a_restart_invalidates_the_other_shards(redis):
    manager, notification = advance_to_sharded_step(redis)
    first, notification = manager.claim_task(notification)
    second, notification = manager.claim_task(notification)
    restarted, next_notification = manager.claim_task(
        manager.complete_task(first, SINGLE_PROCESS_STEP)
    )
    assert (restarted.step_index, next_notification) == (SINGLE_PROCESS_STEP.step, None)
    assert manager.complete_task(second, JOIN) is None
    assert manager.claim_task(notification) == (None, None)
