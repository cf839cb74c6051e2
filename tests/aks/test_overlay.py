"""The allocator, and the network that it shapes."""

import itertools
import subprocess
import sys
from ipaddress import IPv4Network, ip_network

import pulumi
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aks_components import AksCluster, AksOverlayNetwork
from aks_components.plan.overlay import RANGES, NoRoom, allocate
from tests.aks.bases import CLUSTER, NETWORK, VM, cluster, scaling, subnet, web
from tests.support import ROOT, merged, unknown

SPACES = [ip_network(it) for it in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10")]
RESERVED = ["169.254.0.0/16", "192.0.2.0/24", "172.30.0.0/16", "172.31.0.0/16"]

blocks = st.builds(
    lambda space, offset, prefix: str(IPv4Network((space[offset % space.num_addresses], prefix), strict=False)),
    st.sampled_from(SPACES),
    st.integers(0, 2**24),
    st.integers(7, 24),
)


@pytest.mark.parametrize(
    ("max_nodes", "avoid", "pinned", "expected"),
    [
        (1, [], {}, "10.0.0.0/22 10.0.0.0/24 10.254.254.0/23 10.255.0.0/16"),
        (100, [], {}, "10.0.0.0/22 10.0.0.0/24 10.254.128.0/17 10.255.0.0/16"),
        (232, [], {}, "10.0.0.0/21 10.0.0.0/23 10.255.0.0/16 10.254.0.0/16"),
        (400, [], {}, "10.0.0.0/20 10.0.0.0/22 10.254.0.0/15 10.253.0.0/16"),
        (5000, [], {}, "10.0.0.0/16 10.0.0.0/18 10.224.0.0/11 10.223.0.0/16"),
        (400, ["10.0.0.0/8"], {}, "172.16.0.0/20 172.16.0.0/22 172.28.0.0/15 172.27.0.0/16"),
        (
            100,
            list(map(str, SPACES[:2] + SPACES[3:])),
            {},
            "192.168.0.0/25 192.168.0.0/25 192.168.128.0/17 192.168.112.0/20",
        ),
        (400, [], {"vnet_cidr": "10.254.0.0/16"}, "10.254.0.0/16 10.254.0.0/22 10.252.0.0/15 10.255.0.0/16"),
    ],
)
def test_the_ranges_never_change(max_nodes, avoid, pinned, expected):
    chosen = allocate(max_nodes, avoid, pinned)
    assert " ".join(chosen[name] for name in RANGES) == expected


@given(st.integers(1, 5000), st.lists(blocks, max_size=8))
def test_ranges_hold_the_nodes_and_overlap_nothing(max_nodes, avoid):
    try:
        chosen = allocate(max_nodes, avoid, {})
    except NoRoom:
        assert all(any(space.overlaps(ip_network(it)) for it in avoid) for space in (SPACES[0], SPACES[3]))
        return
    vnet, nodes, pods, services = (ip_network(chosen[name]) for name in RANGES)
    assert min(pods.num_addresses // 256, nodes.num_addresses - 5) * 10 >= max_nodes * 11
    assert nodes.subnet_of(vnet)
    for ours in (vnet, pods, services):
        assert any(ours.subnet_of(space) for space in SPACES)
        assert not any(ours.overlaps(ip_network(it)) for it in avoid + RESERVED)
    assert not any(one.overlaps(other) for one, other in itertools.combinations((vnet, pods, services), 2))
    assert allocate(max_nodes, avoid[::-1] + avoid, {}) == chosen
    assert allocate(max_nodes, avoid, chosen) == chosen


@given(st.integers(2, 1000))
def test_a_cluster_of_that_size_passes_every_rule_on_them(max_nodes):
    chosen = allocate(max_nodes, [], {})
    network = {"subnet_id": subnet("nodes"), "vnet_cidrs": [chosen.pop("vnet_cidr")], **chosen}
    assert AksCluster.check(merged(CLUSTER, {"network": network, "system_pool": {"size": max_nodes}})) == []


def test_a_cluster_sits_in_the_network_after_its_grant(sandbox):
    def program():
        net = AksOverlayNetwork("prod", NETWORK | {"tags": {"team": "a"}})
        cluster(network=net.network, **web(**scaling(2, 300)))

    run = sandbox.run(program)
    nodes, managed = run.one("Subnet", addressPrefix="10.0.0.0/22"), run.one("ManagedCluster")
    assert run.one("VirtualNetwork", tags={"team": "a"}).inputs["addressSpace"] == {"addressPrefixes": ["10.0.0.0/20"]}
    assert managed.inputs["networkProfile"]["dnsServiceIP"] == "10.253.0.10"
    assert managed.waits_for(run.one("RoleAssignment", scope=nodes.id))
    assert run.one("AgentPool", vmSize=VM).inputs["vnetSubnetID"] == nodes.id
    assert run.warnings == []


def test_a_pinned_range_stays_known_beside_an_unknown_list(sandbox):
    def program():
        net = AksOverlayNetwork("prod", NETWORK | {"avoid_cidrs": unknown(), "pod_cidr": "10.64.0.0/15"})
        pulumi.export("pods", net.network["pod_cidr"])

    assert sandbox.run(program, preview=True).exports == {"pods": "10.64.0.0/15"}


def test_only_the_overlay_network_loads_the_network_sdk():
    script = """
import sys
from cluster_sandbox import Sandbox
from tests.aks.bases import cluster, subnet, web
Sandbox().run(lambda: cluster(network={"subnet_id": subnet("nodes")}, **web()))
slow = ("pulumi_azure_native.network.", "pulumi_azure_native.monitor.")
print([name for name in sys.modules if name.startswith(slow)])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT) == "[]\n"
