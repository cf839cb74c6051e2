"""What the Azure model refuses, on raw programs."""

import pytest
from pulumi import ResourceOptions
from pulumi_azure_native import authorization, containerservice, managedidentity

from cluster_sandbox import Refusal

PROGRAM = """
    import pulumi
    from pulumi_azure_native import containerservice

    config = pulumi.Config()
    inline = [{"name": name, "mode": "System", "count": 1} for name in config.get("inline", "system").split()]
    cluster = containerservice.ManagedCluster(
        "prod", resource_name_="prod", resource_group_name="rg", dns_prefix="prod", agent_pool_profiles=inline
    )
    containerservice.AgentPool(
        "web", resource_name_=cluster.name, resource_group_name="rg", max_pods=config.get_int("maxPods", 30)
    )
"""
SUBSCRIPTION = "/subscriptions/00000000-0000-0000-0000-000000000001"


def cluster(**changes):
    settings = {"resource_name_": "prod", "resource_group_name": "rg", "dns_prefix": "prod"}
    inline = [{"name": "system", "mode": "System", "count": 3}]
    return containerservice.ManagedCluster("prod", **{**settings, "agent_pool_profiles": inline, **changes})


def pool(after, name="web", **settings):
    options = ResourceOptions(depends_on=after)
    return containerservice.AgentPool(name, resource_name_="prod", resource_group_name="rg", **settings, opts=options)


def test_an_immutable_field_and_a_missing_inline_pool_are_refused(stack_of):
    stack = stack_of(PROGRAM)
    stack.up()
    stack.configure({"maxPods": 50})
    result = stack.up(check=False)
    assert ([step.op for step in result.steps], result.ok) == (["update"], False)
    assert "PropertyChangeNotAllowed: maxPods of pool web" in result.text

    stack.configure({"maxPods": 30, "inline": "system gone"})
    assert "pool gone does not exist" in stack.up(check=False).text


def test_a_pool_write_during_a_cluster_write_is_refused(sandbox):
    def program(waits):
        made = cluster()
        made.urn.apply(lambda _: pool([made] if waits else []))

    with pytest.raises(Refusal, match="409 OperationNotAllowed"):
        sandbox.run(lambda: program(waits=False))
    assert sandbox.run(lambda: program(waits=True)).one("AgentPool").id.endswith("/prod/agentPools/web")


def duplicate_grant():
    for name, scope in (("one", f"{SUBSCRIPTION}/resourceGroups/rg"), ("two", f"{SUBSCRIPTION}/resourcegroups/RG")):
        authorization.RoleAssignment(name, scope=scope, principal_id="p", role_definition_id="r")


def zone_without_a_role():
    identity = managedidentity.UserAssignedIdentity("mine", resource_group_name="rg")
    cluster(
        identity={"type": "UserAssigned", "user_assigned_identities": [identity.id]},
        api_server_access_profile={"enable_private_cluster": True, "private_dns_zone": f"{SUBSCRIPTION}/zone"},
    )


OVERLAY = {"network_plugin": "azure", "network_plugin_mode": "overlay"}


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        (lambda: pool([], "prod-web"), "lower-case letters and digits"),
        (lambda: pool([], "winpool", os_type="Windows"), "WindowsAgentPoolNameTooLong"),
        (lambda: pool([cluster()], "system"), "already exists"),
        (lambda: pool([cluster(kubernetes_version="1.35")], orchestrator_version="1.36"), "VersionIncompatible"),
        (
            lambda: pool([cluster(network_profile={**OVERLAY, "pod_cidr": "10.244.0.0/22"})], count=2),
            "InsufficientSubnetSize",
        ),
        (lambda: cluster(network_profile={"service_cidr": "10.8.0.0/16"}), "DnsServiceIpOutOfServiceCidr"),
        (lambda: cluster(agent_pool_profiles=[]), "MustDefineAtLeastOneSystemPool"),
        (lambda: cluster(resource_group_name="g" * 70), "longer than 80"),
        (
            lambda: containerservice.list_managed_cluster_user_credentials(
                resource_group_name="rg", resource_name="prod"
            ),
            "ResourceNotFound",
        ),
        (duplicate_grant, "RoleAssignmentExists"),
        (zone_without_a_role, "CustomPrivateDNSZoneMissingPermissionError"),
    ],
)
def test_refusals(sandbox, program, reason):
    with pytest.raises(Exception, match=reason):
        sandbox.run(program)
