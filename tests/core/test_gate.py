import asyncio

import pulumi
import pytest
from pulumi import Output

from cluster_core import ValidationError
from cluster_sandbox import UNKNOWN
from tests.core.widget import Widget
from tests.support import found, unknown


def deploy(sandbox, make_args, **options):
    deployment = sandbox.run(lambda: Widget("w", {"group": "g", **make_args()}), **options)
    return deployment.one("Part", "w")


def refused(sandbox, make_args, **options):
    with pytest.raises(ValidationError) as raised:
        deploy(sandbox, make_args, **options)
    assert sandbox.deployment.find("Part") == []
    return raised.value


def test_plain_mistakes_register_nothing_at_all(sandbox):
    refused(sandbox, lambda: {"net": {"pod_cidr": "10.0.0.0/25"}})
    assert sandbox.deployment.resources == []


def test_outputs_are_judged_together_and_hold_back_every_child(sandbox):
    error = refused(
        sandbox,
        lambda: {
            "net": {"pod_cidr": Output.from_input("10.0.0.0/25")},
            "sources": Output.from_input(["x", "0.0.0.0/0"]),
        },
    )
    assert found(error.problems) == [
        ("net.pod_cidr", "widget-small"),
        ("sources[0]", "invalid-value"),
        ("sources[1]", "widget-open"),
    ]


def test_a_value_that_would_crash_the_plan_is_reported_by_its_rule(sandbox):
    error = refused(sandbox, lambda: {"net": {"pod_cidr": Output.from_input("10.0.0.0/32")}})
    assert found(error.problems) == [("net.pod_cidr", "widget-small")]


def test_outputs_and_coroutines_are_normalised_like_plain_values(sandbox):
    part = deploy(sandbox, lambda: {"group": asyncio.sleep(0.01, " rg "), "sources": [Output.from_input("192.0.2.1")]})
    assert (part.inputs["group"], part.inputs["sources"]) == ("rg", ["192.0.2.1/32"])


def test_an_unknown_or_secret_value_leaves_its_neighbours_known_and_open(sandbox):
    def args():
        net = {"subnet_id": unknown(), "pod_cidr": Output.from_input("10.8.0.0/16")}
        return {"group": Output.secret("g"), "net": net}

    part = deploy(sandbox, args, preview=True)
    assert part.inputs["net"] == {"mode": "overlay", "pod_cidr": "10.8.0.0/16", "subnet_id": UNKNOWN}
    assert (part.inputs["dns"], part.secrets) == ("10.8.0.10", {"group"})


def test_a_known_item_is_judged_beside_an_unknown_one(sandbox):
    error = refused(sandbox, lambda: {"sources": [unknown(), "0.0.0.0/0"]}, preview=True)
    assert found(error.problems) == [("sources[1]", "widget-open")]


def test_a_derived_value_is_as_unknown_as_what_it_read(sandbox):
    assert deploy(sandbox, lambda: {"net": {"pod_cidr": unknown()}}, preview=True).inputs["dns"] == UNKNOWN


def test_a_derived_value_is_as_secret_as_what_it_read(sandbox):
    part = deploy(sandbox, lambda: {"net": {"pod_cidr": Output.secret("10.8.0.0/16")}, "password": "plain-password"})
    assert part.secrets == {"net.pod_cidr", "dns", "password"}


def test_only_the_children_that_use_an_output_depend_on_its_resource(sandbox):
    def args():
        return {"group": pulumi.CustomResource("test:index:Source", "source").id}

    part = deploy(sandbox, args)
    source, first = sandbox.deployment.one("Source"), sandbox.deployment.one("Part", "w-first")
    assert (part.dependencies, first.dependencies) == ({source.urn, first.urn}, set())


@pytest.mark.parametrize("value", ["10.77.0.0/25", "10.77.0.1/16", "10.77"])
def test_no_message_shows_a_secret(sandbox, value):
    error = refused(sandbox, lambda: {"net": {"pod_cidr": Output.secret(value)}})
    assert [problem.path for problem in error.problems] == ["net.pod_cidr"]
    assert "10.77" not in f"{error} {error.problems} {sandbox.deployment.warnings}"


def test_a_secret_hides_only_the_messages_that_read_it(sandbox):
    error = refused(
        sandbox, lambda: {"password": Output.secret("short"), "net": {"pod_cidr": Output.from_input("10.0.0.0/25")}}
    )
    assert [problem.message for problem in error.problems] == ["10.0.0.0/25 is small.", "is too short."]


def test_a_warning_is_logged_once_though_the_rules_run_twice(sandbox):
    deploy(sandbox, lambda: {"group": Output.from_input("g"), "net": {"pod_cidr": "10.0.0.0/8"}})
    assert sandbox.deployment.warnings == ['Widget "w": net.pod_cidr: 10.0.0.0/8 is large. [widget-large]']


def test_the_shape_of_an_id_is_an_error_when_plain_and_a_warning_from_an_output(sandbox):
    assert found(refused(sandbox, lambda: {"net": {"subnet_id": "x"}}).problems) == [("net.subnet_id", "widget-id")]
    deploy(sandbox, lambda: {"net": {"subnet_id": Output.from_input("x")}})
    assert sandbox.deployment.warnings == ['Widget "w": net.subnet_id: x is no id. [widget-id]']


def test_an_output_with_no_value_takes_the_default_or_warns(sandbox):
    part = deploy(sandbox, lambda: {"net": {"pod_cidr": Output.from_input(None), "subnet_id": Output.from_input(None)}})
    assert part.inputs["net"] == {"mode": "overlay", "pod_cidr": "10.244.0.0/16"}
    [warning] = sandbox.deployment.warnings
    assert "net.subnet_id" in warning
    assert "[empty-output]" in warning


def test_an_output_that_is_an_empty_id_is_refused(sandbox):
    error = refused(sandbox, lambda: {"net": {"subnet_id": Output.from_input("")}})
    assert found(error.problems) == [("net.subnet_id", "invalid-value")]


def test_an_output_is_refused_where_it_would_decide_the_children(sandbox):
    error = refused(
        sandbox, lambda: {"pools": Output.from_input({}), "net": Output.from_input({}), "private": unknown()}
    )
    assert found(error.problems) == [(path, "output-not-allowed") for path in ("net", "pools", "private")]


def test_a_users_subclass_keeps_the_type_token(sandbox):
    class Ours(Widget):
        pass

    assert sandbox.run(lambda: Ours("w", {"group": "g"})).resources[0].type == "cluster-components:index:Widget"


def test_protection_is_added_to_one_child_and_inherited_from_the_user(sandbox):
    def protected(opts):
        deployment = sandbox.run(lambda: Widget("w", {"group": "g"}, opts))
        return [part.name for part in deployment.find("Part") if part.options.get("protect")]

    assert protected(None) == ["w"]
    assert protected(pulumi.ResourceOptions(protect=True)) == ["w-first", "w"]
