"""The large programs. Each is one component, which a package of either kind provides."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BY_HAND = Path(__file__).with_name("by_hand")
"""First on the import path, its modules take the place of our packages."""
MAIN_EXAMPLES = ("aks-overlay", "eks-ebs-csi", "scaleway-kapsule")


@dataclass(frozen=True)
class Workload:
    package: str
    class_name: str
    size: int
    args: Callable[[int], dict[str, Any]]

    def component(self) -> Any:
        return getattr(importlib.import_module(self.package), self.class_name)


def _pools(count: int) -> dict[str, Any]:
    scaling = {"min_size": 1, "max_size": 2}
    return {
        "resource_group_name": "prod",
        "location": "westeurope",
        "kubernetes_version": "1.35",
        "tier": "standard",
        "network": {"pod_cidr": "10.128.0.0/14", "service_cidr": "10.0.0.0/16"},
        "system_pool": {"vm_size": "Standard_D4ds_v5", "size": 3},
        "pools": {
            f"team{n}": {"vm_size": "Standard_D8ds_v5", "autoscaling": scaling, "labels": {"team": f"t{n}"}}
            for n in range(count)
        },
    }


def _groups(count: int) -> dict[str, Any]:
    return {
        "kubernetes_version": "1.35",
        "vpc_id": "vpc-0123456789abcdef0",
        "subnet_ids": ["subnet-0123456789abcdef0", "subnet-0123456789abcdef1"],
        "public_access_cidrs": ["0.0.0.0/0"],
        "node_groups": {
            f"team{n}": {"instance_types": ["m7g.large"], "size": 2, "labels": {"team": f"t{n}"}} for n in range(count)
        },
    }


def _records(count: int) -> dict[str, Any]:
    kinds: list[Callable[[int], dict[str, Any]]] = [
        lambda n: {"type": "A", "data": f"198.51.100.{n % 250}"},
        lambda n: {"type": "CNAME", "data": f"host{n - 1}.example.com."},
        lambda n: {"type": "TXT", "data": f"verification={n}"},
        lambda n: {"type": "MX", "data": "mail.example.net.", "priority": 10},
    ]
    return {"zone": "example.com", "records": {f"r{n}": {"name": f"host{n}", **kinds[n % 4](n)} for n in range(count)}}


WORKLOADS = {
    "AKS pools": Workload("aks_components", "AksCluster", 100, _pools),
    "EKS node groups": Workload("eks_components", "EksCluster", 30, _groups),
    "DNS records": Workload("scaleway_components", "ScalewayDnsRecords", 1000, _records),
}
