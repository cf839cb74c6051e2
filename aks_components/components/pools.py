"""Pools: the one inside a cluster, those beside it, and `AksNodePool`."""

from typing import Any
from weakref import WeakValueDictionary

import pulumi
from pulumi_azure_native import containerservice

from cluster_core.arguments import Args, derive
from cluster_core.component import ChildOptions, Component
from cluster_core.members import merged_tags
from cluster_core.outputs import never_secret

from ..arguments.pools import AksNodePoolArgs
from ..plan import nodes, pools
from ..plan.words import pascal, present
from ..rules import NODE_POOL_RULES
from .grants import Grants

CLUSTER_GRANTS: WeakValueDictionary[int, Grants] = WeakValueDictionary()
"""By the `id` of the Output that is the name in a cluster's `ref`, which lets `ref` stay a plain dict."""

_FIXED_PROPERTIES = (
    "availabilityZones",
    "capacityReservationGroupID",
    "creationData",
    "enableEncryptionAtHost",
    "enableFIPS",
    "enableNodePublicIP",
    "enableUltraSSD",
    "gpuProfile",
    "hostGroupID",
    "kubeletConfig",
    "kubeletDiskType",
    "linuxOSConfig",
    "maxPods",
    "nodePublicIPPrefixID",
    "osDiskSizeGB",
    "osDiskType",
    "osType",
    "podSubnetID",
    "proximityPlacementGroupID",
    "scaleSetEvictionPolicy",
    "scaleSetPriority",
    "spotMaxPrice",
    "vnetSubnetID",
    "windowsProfile",
)
"""Those whose change the provider plans as an update, which Azure then refuses."""
_FILLED_IN = ("networkProfile", "powerState", "securityProfile", "workloadRuntime")
"""What an import reads from Azure, and no argument sets."""


def pool_name(pool: Args) -> pulumi.Input[str]:
    name = derive(pools.pool_name, pool)
    return never_secret(name) if pools.rotates(pool) else name


def _labels_and_taints(pool: Args) -> dict[str, Any]:
    """An empty mapping or list is sent if it was given, which tells Azure to remove the last entry."""
    labels, taints = pool.send("labels") or {}, [derive(pools.taint_text, taint) for taint in pool.taints]
    if pools.is_spot(pool):  # Azure adds both, and takes their absence from an update for a removal.
        labels = {**labels, pools.SPOT_KEY: "spot"}
        if not any(taint.key == pools.SPOT_KEY for taint in pool.taints):
            taints.append(f"{pools.SPOT_KEY}=spot:NoSchedule")
    return {
        "node_labels": labels if labels or pool.has("labels") else None,
        "node_taints": taints if taints or pool.has("taints") else None,
    }


def pool_properties(pool: Args) -> dict[str, Any]:
    """All but the name, for an `AgentPool` and for a cluster's inline pool alike."""
    scaling, spot = pool.autoscaling, pools.is_spot(pool)
    properties = present(
        type="VirtualMachineScaleSets",
        mode="System" if pools.is_system(pool) else "User",
        vm_size=derive(pools.sent_vm_size, pool),
        orchestrator_version=derive(pools.kubernetes_version, pool),
        enable_auto_scaling=bool(scaling),
        count=None if scaling else pool.size,
        min_count=scaling and scaling.min_size,
        max_count=scaling and scaling.max_size,
        scale_down_mode=pascal(pool.scale_down_mode),
        os_type="Windows" if pools.is_windows(pool) else "Linux",
        os_sku=derive(pools.os_sku, pool),
        max_pods=derive(pools.sent_max_pods, pool),
        os_disk_size_gb=pool.os_disk_size_gb or None,
        os_disk_type=pascal(pools.os_disk_type(pool)),
        kubelet_disk_type="OS" if pool.kubelet_disk_type == "os" else "Temporary",
        availability_zones=derive(pools.zones, pool),
        scale_set_priority="Spot" if spot else None,
        scale_set_eviction_policy=pascal(pool.spot_eviction_policy) if spot else None,
        spot_max_price=pool.spot_max_price if spot else None,
        upgrade_settings=pools.upgrade_settings(pool),
        vnet_subnet_id=derive(pools.subnet, pool),
        pod_subnet_id=derive(pools.subnet, pool, "pod_subnet_id"),
        enable_node_public_ip=pools.node_public_ip(pool),
        enable_encryption_at_host=pool.host_encryption,
        enable_fips=derive(pools.fips, pool),
        enable_ultra_ssd=pool.ultra_ssd,
        windows_profile=None if pool.windows_outbound_nat else {"disable_outbound_nat": True},
        gpu_profile=present(driver=pascal(pool.gpu_driver)),
        gpu_instance_profile=pool.gpu_instance_profile,
        creation_data=present(source_resource_id=pool.send("snapshot_id")),
        kubelet_config=nodes.kubelet_config(pool),
        linux_os_config=nodes.linux_os_config(pool),
        tags=merged_tags(pool),
        **{name: pool.send(name) for name in pools.PLACEMENT_IDS},
        **_labels_and_taints(pool),
    )
    return properties or {}


def create_pool(
    name: str,
    pool: Args,
    cluster_name: pulumi.Input[str],
    resource_group_name: pulumi.Input[str],
    child: ChildOptions,
    grants: list[Any],
) -> containerservice.AgentPool:
    """A rotating pool is replaced because its name changes. One with an exact name has to be told when."""
    rotates = pools.rotates(pool)
    fixed = [*_FIXED_PROPERTIES, *(["osSKU"] if pools.is_windows(pool) else [])]
    ignored = [*(["count"] if pool.autoscaling else []), *(_FILLED_IN if pool.import_id else [])]
    return containerservice.AgentPool(
        name,
        agent_pool_name=pool_name(pool),
        resource_name_=cluster_name,
        resource_group_name=resource_group_name,
        **pool_properties(pool),
        opts=child(
            *grants,  # Azure needs them to put nodes into the subnets, and to take them out again.
            delete_before_replace=not rotates,
            replace_on_changes=None if rotates else fixed,
            ignore_changes=ignored or None,
            import_=pool.import_id,
        ),
    )


class AksNodePool(Component, args=AksNodePoolArgs, rules=NODE_POOL_RULES):
    """A pool that is declared apart from its cluster. It behaves like an entry of the cluster's `pools`."""

    agent_pool: containerservice.AgentPool
    """The pool. Its outputs hold what Azure chose, such as `max_pods` and `os_disk_size_gb`."""

    def __init__(self, name: str, args: AksNodePoolArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, args, opts)
        pool, cluster = self._args, self._args.cluster
        # The cluster owns the grants, since its other pools may share the subnet.
        owner = CLUSTER_GRANTS.get(id((args.get("cluster") or {}).get("name")))
        grants = owner.on_subnets(pool) if owner else []
        self.agent_pool = create_pool(
            name, pool, cluster.send("name"), cluster.send("resource_group_name"), self._child, grants
        )
        self.register_outputs({})

    @property
    def name(self) -> pulumi.Output[str]:
        """The pool's name in Azure, which changes with each rotation."""
        return self.agent_pool.name
