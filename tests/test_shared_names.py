"""The same thing has the same name on every cloud."""

import pulumi
import pytest

from benchmarks.workloads import WORKLOADS
from scaleway_components import KapsuleCluster
from tests.scaleway.bases import CLUSTER

CLUSTERS = {
    "aks": (WORKLOADS["AKS pools"].component(), WORKLOADS["AKS pools"].args(1)),
    "eks": (WORKLOADS["EKS node groups"].component(), WORKLOADS["EKS node groups"].args(1)),
    "kapsule": (KapsuleCluster, CLUSTER),
}


@pytest.mark.parametrize("cloud", CLUSTERS)
def test_a_cluster_has_a_protected_control_plane_a_name_an_endpoint_and_a_secret_kubeconfig(sandbox, cloud):
    def program():
        component, args = CLUSTERS[cloud]
        made = component("demo", {**args, "name": "prod"})
        for name in ("name", "endpoint", "kubeconfig"):
            pulumi.export(name, getattr(made, name))
        pulumi.export("urn", made.cluster.urn)

    deployment = sandbox.run(program)
    assert (deployment.exports["name"], deployment.secret_exports) == ("prod", {"kubeconfig"})
    assert deployment.exports["endpoint"].startswith("https://")
    assert [it.options["protect"] for it in deployment.resources if it.urn == deployment.exports["urn"]] == [True]
