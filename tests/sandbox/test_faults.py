"""The fault interface, on a raw program."""

import pytest

from cluster_sandbox import Refusal

PROGRAM = """
    import pulumi
    import pulumi_aws as aws

    first = aws.sqs.Queue("first", name="first", delay_seconds=pulumi.Config().get_int("delay", 1))
    aws.sqs.Queue("second", name="second", opts=pulumi.ResourceOptions(depends_on=[first]))
"""


def done(result):
    return [(operation.verb, operation.name) for operation in result.operations]


def test_a_failed_create_leaves_nothing_and_a_late_failure_is_retried_as_an_update(stack_of):
    stack = stack_of(PROGRAM)
    stack.cloud.fail("create", "Queue", "first")
    result = stack.up(check=False)
    assert (result.ok, stack.cloud.find()) == (False, [])
    assert "simulated failure" in result.text

    stack.cloud.fail("create", "Queue", "first", late=True)
    assert not stack.up(check=False).ok
    assert done(stack.up()) == [("update", "first"), ("create", "second")]


def test_a_killed_run_is_recovered_without_a_duplicate(stack_of):
    stack = stack_of(PROGRAM)
    stack.cloud.kill("create", "Queue", "first")
    assert not stack.up(check=False).ok
    assert [pending["type"] for pending in stack.state()["pending_operations"]] == ["creating"]
    stack.recover()
    assert done(stack.up()) == [("create", "second")]


def test_changes_behind_pulumis_back_show_only_after_a_refresh(stack_of):
    stack = stack_of(PROGRAM)
    stack.up()
    stack.cloud.one("Queue", "first").inputs["delaySeconds"] = 9
    stack.cloud.remove(stack.cloud.one("Queue", "second"))
    assert stack.up().steps == []
    assert done(stack.up("--refresh")) == [("update", "first"), ("create", "second")]
    assert stack.cloud.one("Queue", "first").inputs["delaySeconds"] == 1


def test_a_fault_happens_once_under_mocks_too(sandbox):
    import pulumi_aws as aws

    sandbox.cloud.fail("create", "Queue")
    with pytest.raises(Refusal, match="simulated failure"):
        sandbox.run(lambda: aws.sqs.Queue("jobs"))
    assert sandbox.run(lambda: aws.sqs.Queue("jobs")).one("Queue").id
