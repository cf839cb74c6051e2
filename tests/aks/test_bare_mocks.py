"""The components under the least that a user's own unit test provides."""

import pulumi

from aks_components import AksNodePool, AksOverlayNetwork
from tests.aks.bases import IDENTITY, NETWORK, REGISTRY, VM, cluster
from tests.support import under_bare_mocks


def program():
    made = cluster(network=AksOverlayNetwork("prod", NETWORK).network, identity_id=IDENTITY, registry_ids=[REGISTRY])
    pool = AksNodePool("web", {"cluster": made.ref, "vm_size": VM})
    return pulumi.Output.all(made.kubeconfig, made.endpoint, made.oidc_issuer_url, made.system_pool, pool.name)


def test_absent_outputs_are_tolerated():
    kinds = [kind for kind, _ in under_bare_mocks(program)]
    assert [kinds.count(it) for it in ("Subnet", "RoleAssignment", "ManagedCluster", "AgentPool")] == [1, 2, 1, 1]
