"""Sections that stand either on their own or inside a cluster's arguments."""

from cluster_core.arguments import Args


def stands_alone(section: Args) -> bool:
    """Whether a node group or driver is a component of its own, and not part of an `EksCluster`."""
    return section is section.root


def cluster_of(section: Args) -> Args:
    """The section that holds its cluster's `kubernetes_version` and `subnet_ids`."""
    cluster: Args = section.cluster if stands_alone(section) else section.root
    return cluster
