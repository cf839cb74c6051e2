"""A pool's virtual machines: sizes, disks, zones, the kubelet and the kernel."""

import re
from contextlib import suppress

from cluster_core.arguments import Args, Unreadable
from cluster_core.problems import did_you_mean, quoted
from cluster_core.rules import Findings, RuleSet, between
from cluster_core.values import Refused

from ..plan import nodes, pools
from .forms import wrong_ids
from .sources import OVERLAY, SYSTEM_POOLS, page

rules: RuleSet[Args] = RuleSet()

_NODE_CONFIGURATION = page("custom-node-configuration")
_STORAGE = page("concepts-storage")
_DCSV2 = re.compile("standard_dc[0-9]+s?_v2", re.I)
_UNSAFE_SYSCTL = re.compile(r"kernel\.(shm|msg).*|kernel\.sem|fs\.mqueue\..+|net\..+")
_GB_PER_UNIT = {("D", "s", 3): 25, ("DS", "", 2): 43, ("D", "ds", 5): 37.5, ("D", "ads", 5): 37.5}
"""The cache or temporary disk of common sizes, for each unit of the number in their name."""
_PLACEMENT_KINDS = {
    "node_public_ip_prefix_id": "Microsoft.Network/publicIPPrefixes",
    "proximity_placement_group_id": "Microsoft.Compute/proximityPlacementGroups",
    "host_group_id": "Microsoft.Compute/hostGroups",
    "capacity_reservation_group_id": "Microsoft.Compute/capacityReservationGroups",
    "snapshot_id": "Microsoft.ContainerService/snapshots",
}


@rules.error("aks-dcsv2-overlay", OVERLAY)
def dcsv2_overlay(pool: Args) -> Findings:
    """Overlay does not run on the DCsv2 series."""
    if _DCSV2.fullmatch(pool.vm_size) and pools.network_mode(pool) == "overlay":
        yield pool.at("vm_size"), f"{pool.vm_size} is of the DCsv2 series, which overlay does not support. Use DCsv3."


@rules.warning(
    "aks-dcsv2-retirement",
    "https://learn.microsoft.com/azure/virtual-machines/sizes/retirement/dcsv2-series-retirement",
)
def dcsv2_retirement(pool: Args) -> Findings:
    """Warns that the DCsv2 series is retired."""
    if _DCSV2.fullmatch(pool.vm_size) and pools.network_mode(pool) != "overlay":
        yield pool.at("vm_size"), f"{pool.vm_size} is of the DCsv2 series, retired on 2026-06-30. Use DCsv3."


@rules.warning("aks-vm-size", SYSTEM_POOLS)
def vm_size(pool: Args) -> Findings:
    """Warns of a size that has an odd name, one CPU, or is of the B series in a system pool."""
    size, path = nodes.parsed_size(pool.vm_size), pool.at("vm_size")
    if not pool.vm_size.lower().startswith("standard_"):
        yield path, f"{quoted(pool.vm_size)} does not look like a size. Use one such as Standard_D4ds_v5."
    elif size and size.number == 1:
        yield path, f"{pool.vm_size} has one CPU, and AKS asks for two. Use a larger size."
    elif size and size.family == "B" and pools.is_system(pool):
        yield path, f"{pool.vm_size} is of the B series, which system pools do not support. Use the D series."


@rules.error("aks-zones", page("availability-zones"))
def zones(pool: Args) -> Findings:
    """A zone is a single digit."""
    for path, zone in pool.each("zones"):
        if not re.fullmatch("[1-9]", zone):
            yield path, f'{quoted(zone)} is not a zone. Use its number alone, such as "1".'


@rules.error("aks-os-disk", page("scale-down-mode"))
def os_disk(pool: Args) -> Findings:
    """An OS disk has at most 2,048 GB, and nodes with an ephemeral one are not deallocated."""
    yield from between(pool, "os_disk_size_gb", 0, 2048, "GB")
    if pool.os_disk_type == "ephemeral":
        for path, policy in pool.each("scale_down_mode", "spot_eviction_policy"):
            if policy == "deallocate":
                yield path, "deallocate does not work with an ephemeral OS disk. Use delete, or a managed disk."


@rules.warning("aks-os-disk-fit", _STORAGE)
def os_disk_fit(pool: Args) -> Findings:
    """Warns of an OS disk below 30 GB, or an ephemeral one that the size seems to have no room for."""
    wanted = pool.os_disk_size_gb or 0
    if 0 < wanted < 30:
        yield pool.at("os_disk_size_gb"), f"{wanted} GB is likely too small for the image. Use 30 or more."
    if pool.os_disk_type != "ephemeral" or not (size := nodes.parsed_size(pool.vm_size)):
        return
    per_unit = _GB_PER_UNIT.get((size.family, size.features, size.version))
    if size.family in ("D", "E") and size.version >= 4 and "d" not in size.features:
        yield pool.at("os_disk_type"), f"ephemeral needs a local disk, which {pool.vm_size} lacks. Use managed."
    elif per_unit and (size.family != "DS" or size.number <= 2) and wanted > (room := int(per_unit * size.number)):
        advice = "Use a smaller or a managed disk."
        yield pool.at("os_disk_size_gb"), f"{wanted} GB exceeds the {room} GB that {pool.vm_size} has locally. {advice}"


@rules.error("aks-node-public-ip", page("use-node-public-ips"))
def node_public_ip(pool: Args) -> Findings:
    """A public address prefix comes with public node addresses."""
    if pool.node_public_ip is False and pool.has("node_public_ip_prefix_id"):
        yield pool.at("node_public_ip_prefix_id"), "would be ignored, since node_public_ip is false. Remove one."


@rules.error("aks-placement-id", page("create-node-pools"), id_shape=True)
def placement_id(pool: Args) -> Findings:
    """The ids of a pool's address prefix, groups and snapshot have the right form."""
    for name, kind in _PLACEMENT_KINDS.items():
        yield from wrong_ids(pool, name, kind)


@rules.error("aks-kubelet", _NODE_CONFIGURATION)
def kubelet(pool: Args) -> Findings:
    """The kubelet's settings are within limits, and agree with one another and with swap."""
    if not (settings := pool.kubelet):
        return
    yield from between(settings, "cpu_cfs_quota_period_ms", 1, 1000)
    yield from between(settings, "image_gc_high_threshold", 0, 100)
    yield from between(settings, "image_gc_low_threshold", 0, 100)
    for name, least in (("container_log_max_files", 2), ("container_log_max_size_mb", 1), ("pod_max_pids", -1)):
        yield from between(settings, name, least, 2**31 - 1)
    for path, sysctl in settings.each("allowed_unsafe_sysctls"):
        if not _UNSAFE_SYSCTL.fullmatch(sysctl):
            allowed = "kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* or net.*"
            yield path, f"{quoted(sysctl)} cannot be allowed. Use one within {allowed}."
    with suppress(Unreadable):
        if settings.fail_swap_on and nodes.has_swap(pool):
            yield settings.at("fail_swap_on"), "is true, so the kubelet would refuse the swap file. Leave it out."
    low, high = settings.image_gc_low_threshold, settings.image_gc_high_threshold
    if low is not None and high is not None and low > high:
        yield settings.at("image_gc_low_threshold"), f"{low} is above the high threshold, {high}. Swap them."


@rules.error("aks-linux-os", _NODE_CONFIGURATION)
def linux_os(pool: Args) -> Findings:
    """Each sysctl is one that Azure can set, with a value of its type, and a swap file's size is not negative."""
    if not (kernel := pool.linux_os):
        return
    yield from between(kernel, "swap_file_size_mb", 0, 2**31 - 1)
    for name in kernel.outline("sysctls"):
        if name not in nodes.SYSCTLS:
            advice = did_you_mean(name, nodes.SYSCTLS) or " Set it from a DaemonSet."
            yield kernel.at("sysctls", name), f"is not a sysctl that Azure can set.{advice}"
    for name, written in kernel.sysctls.items():
        try:
            if name in nodes.SYSCTLS:
                nodes.sysctl_value(name, written)
        except Refused as refused:
            yield kernel.at("sysctls", name), f"{quoted(written)} is not valid. Use {refused.expected}."
