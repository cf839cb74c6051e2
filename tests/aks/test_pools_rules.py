"""A pool's name, role, nodes and operating system."""

import pytest

from aks_components import AksCluster, AksNodePool
from tests.aks.bases import (
    CLUSTER,
    CLUSTER_ID,
    IDENTITY,
    POOL,
    PREFIX,
    PUBLIC_IP,
    scaling,
    system,
    web,
)
from tests.support import Case, cases

WINDOWS = {"os_type": "windows"}
SPOT = {"priority": "spot"}
SYSTEM = {"mode": "system"}
SWAP = {"linux_os": {"swap_file_size_mb": 1024}}
NO_NAT = {**WINDOWS, "windows_outbound_nat": False}
STATED = {"name": "web", "max_pods": 30, "os_disk_size_gb": 128, "os_disk_type": "managed", "os_sku": "Ubuntu"}
IMPORTED = {"import_id": f"{CLUSTER_ID}/agentPools/web"}


def taint(key, effect="NoSchedule"):
    return {**SYSTEM, "taints": [{"key": key, "effect": effect}]}


def on(**cluster):
    return {"cluster": cluster}


def sysctls(values):
    return {"linux_os": {"sysctls": values}}


CASES = cases(
    AksNodePool,
    POOL,
    Case("aks-pool-name", "name", {"name": "My_Pool"}, {"name": "abcdefghijk1"}),
    Case("aks-pool-name", "name", {**WINDOWS, "name": "winpool"}, {**WINDOWS, "name": "win123"}, "at most 6"),
    Case("aks-generation-unused", "generation", {"name": "web", "generation": 1}, {"generation": 1}),
    Case("aks-pool-size", "size", {"size": 1001}, {"size": 1000}),
    Case("aks-pool-size", "autoscaling.min_size", SYSTEM | scaling(0, 3), scaling(0, 3)),
    Case("aks-system-pool", "priority", SYSTEM | SPOT, SPOT),
    Case("aks-system-pool", "os_type", SYSTEM | WINDOWS, WINDOWS),
    Case("aks-system-pool-taint", "taints[0]", taint("dedicated"), taint("CriticalAddonsOnly")),
    Case("aks-system-pool-taint", "taints[0]", taint("a", "NoExecute"), taint("a", "PreferNoSchedule")),
    Case(
        "aks-reserved-label",
        "labels.kubernetes.io/os",
        {"labels": {"kubernetes.io/os": "x"}},
        {**SPOT, "labels": {"kubernetes.azure.com/scalesetpriority": "spot", "app.kubernetes.io/name": "x"}},
    ),
    Case("aks-max-pods", "max_pods", {"max_pods": 251}, {"max_pods": 250}),
    Case("aks-system-pool-pods", "max_pods", {**SYSTEM, "max_pods": 10}, {**SYSTEM, "max_pods": 10, "size": 3}),
    Case("aks-pool-pods", "max_pods", {"max_pods": 10}, {"max_pods": 10, "size": 0}),
    Case("aks-spot-settings", "spot_max_price", {"spot_max_price": 0.5}, {**SPOT, "spot_max_price": 0.12345}),
    Case("aks-spot-settings", "spot_max_price", {**SPOT, "spot_max_price": 0.123456}, {**SPOT, "spot_max_price": -1}),
    Case("aks-spot-upgrade", "max_surge", {**SPOT, "max_surge": "33%"}, {"max_surge": "33%"}),
    Case("aks-upgrade-settings", "max_surge", {"max_surge": 0}, {"max_surge": 0, "max_unavailable": 1}),
    Case("aks-upgrade-settings", "max_unavailable", {**SYSTEM, "max_unavailable": 1}, {**SYSTEM, "max_unavailable": 0}),
    Case(
        "aks-surge-and-unavailable", "max_unavailable", {"max_surge": 1, "max_unavailable": 1}, {"max_unavailable": 1}
    ),
    Case("aks-dcsv2-overlay", "vm_size", {"vm_size": "standard_dc8_v2"}, {"vm_size": "Standard_DC4s_v3"}),
    Case(
        "aks-dcsv2-retirement",
        "vm_size",
        {"vm_size": "Standard_DC2s_v2"} | on(network_mode="kubenet"),
        {"vm_size": "Standard_DC2as_v5"},
    ),
    Case("aks-vm-size", "vm_size", {**SYSTEM, "vm_size": "Standard_B4ms"}, {**SYSTEM, "vm_size": "Standard_D2s_v3"}),
    Case("aks-zones", "zones[0]", {"zones": ["westeurope-1"]}, {"zones": [1, "2"]}),
    Case(
        "aks-os-disk",
        "scale_down_mode",
        {"os_disk_type": "ephemeral", "scale_down_mode": "deallocate"},
        {"scale_down_mode": "deallocate"},
    ),
    Case(
        "aks-os-disk-fit",
        "os_disk_size_gb",
        {"os_disk_type": "ephemeral", "os_disk_size_gb": 151},
        {"os_disk_type": "ephemeral", "os_disk_size_gb": 150},
    ),
    Case(
        "aks-node-public-ip",
        "node_public_ip_prefix_id",
        {"node_public_ip": False, "node_public_ip_prefix_id": PREFIX},
        {"node_public_ip_prefix_id": PREFIX},
    ),
    Case(
        "aks-placement-id",
        "node_public_ip_prefix_id",
        {"node_public_ip_prefix_id": PUBLIC_IP},
        {"node_public_ip_prefix_id": PREFIX},
    ),
    Case("aks-kubelet", "kubelet.fail_swap_on", {**SWAP, "kubelet": {"fail_swap_on": True}}, SWAP),
    Case(
        "aks-kubelet",
        "kubelet.image_gc_low_threshold",
        {"kubelet": {"image_gc_low_threshold": 90, "image_gc_high_threshold": 80}},
        {"kubelet": {"image_gc_low_threshold": 70}},
    ),
    Case(
        "aks-kubelet",
        "kubelet.allowed_unsafe_sysctls[0]",
        {"kubelet": {"allowed_unsafe_sysctls": ["vm.*"]}},
        {"kubelet": {"allowed_unsafe_sysctls": ["net.*", "kernel.msg*"]}},
    ),
    Case(
        "aks-linux-os",
        "linux_os.sysctls.vm.swapiness",
        sysctls({"vm.swapiness": 1}),
        sysctls({"vm.swappiness": 1}),
        "Did you mean vm.swappiness?",
    ),
    Case(
        "aks-linux-os",
        "linux_os.sysctls.vm.swappiness",
        sysctls({"vm.swappiness": "low"}),
        sysctls({"net.ipv4.tcp_tw_reuse": 1}),
    ),
    Case("aks-os-sku", "os_sku", {"os_sku": "Windows2019"}, {"os_sku": "windows2022"}),
    Case("aks-os-sku", "os_sku", {**WINDOWS, "os_sku": "Ubuntu"}, {"os_sku": "azure_linux"}),
    Case(
        "aks-os-sku",
        "os_sku",
        {"os_sku": "Windows2022"} | on(kubernetes_version="1.37"),
        WINDOWS | on(kubernetes_version="1.37"),
    ),
    Case("aks-os-sku-support", "os_sku", {"os_sku": "Ubuntu2604"}, {"os_sku": "Ubuntu"}),
    Case("aks-windows-only", "windows_outbound_nat", {"windows_outbound_nat": False}, NO_NAT),
    Case(
        "aks-windows-network", "os_type", WINDOWS | on(network_mode="kubenet"), WINDOWS | on(network_mode="node_subnet")
    ),
    Case("aks-windows-network", "os_type", WINDOWS | on(dataplane="cilium"), on(dataplane="cilium")),
    Case("aks-windows-nodes", "vm_size", {**WINDOWS, "vm_size": "Standard_D4pds_v5"}, {"vm_size": "Standard_D4pds_v5"}),
    Case("aks-windows-nodes", "fips", {"os_sku": "Windows2025", "fips": False}, {"os_sku": "Windows2025"}),
    Case(
        "aks-windows-outbound-nat",
        "windows_outbound_nat",
        NO_NAT | on(outbound_type="load_balancer"),
        NO_NAT | on(outbound_type="managed_nat_gateway"),
    ),
    Case("aks-windows-max-pods", "max_pods", {**WINDOWS, "max_pods": 111}, {**WINDOWS, "max_pods": 110}),
    Case("aks-pool-version", "kubernetes_version", {"kubernetes_version": "1.36"}, {"kubernetes_version": "1.35.2"}),
    Case("aks-pool-version", "kubernetes_version", {"kubernetes_version": "1.31"}, {"kubernetes_version": "1.32"}),
    Case("aks-adopt-pool", "max_pods", {**IMPORTED, "name": "web"}, {"name": "web"}),
    Case("aks-adopt-pool", "name", IMPORTED | STATED | {"name": "other"}, STATED),
) + cases(
    AksCluster,
    CLUSTER,
    Case("aks-pool-name-duplicate", "pools.web.name", web(name="system"), web(name="system") | system(name="first")),
    Case(
        "aks-pool-name-duplicate",
        "pools.web.name",
        web() | system(name="webj4oy"),
        web() | system(name="web0000"),
        "generation",
    ),
    Case("aks-single-system-node", "system_pool.size", system(size=1), system(size=1) | web(mode="system")),
    Case("aks-system-pool", "system_pool.mode", system(mode="user"), system(mode="system")),
    Case(
        "aks-windows-not-covered",
        "node_auto_provisioning",
        web(**WINDOWS) | {"node_auto_provisioning": {}},
        web(**WINDOWS),
    ),
    Case(
        "aks-adopt-cluster",
        "node_resource_group",
        {"import_id": CLUSTER_ID},
        {
            "name": "prod",
            "dns_prefix": "prod",
            "node_resource_group": "MC_prod",
            "identity_id": IDENTITY,
        }
        | system(**STATED),
    ),
    Case("aks-adoption-unfinished", "import_id", {"import_id": CLUSTER_ID}, {}),
)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_rule(case):
    case.verify()


def test_a_pool_that_states_everything_can_be_adopted():
    assert AksNodePool.check(POOL | IMPORTED | STATED) == []
