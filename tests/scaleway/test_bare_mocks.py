"""The components under the least that a user's own unit test provides."""

from scaleway_components import API_ADDRESS, KapsuleCluster, KapsulePool, KopsInfrastructure, ScalewayDnsRecords
from tests.scaleway.bases import CLUSTER, KOPS, SSH_KEY, record
from tests.support import merged, under_bare_mocks


def program():
    cluster = KapsuleCluster("k", merged(CLUSTER, {"pools": {"main": {"public_ip_disabled": True}}}))
    KapsulePool("apart", {"cluster": cluster.ref, "node_type": "PRO2-XS", "size": 0, "public_ip_disabled": True})
    change = {"instance_groups": {"nodes": {"user_data": API_ADDRESS}}, "api_access_cidrs": ["192.0.2.0/24"]}
    kops = KopsInfrastructure("s", merged(KOPS, {"dns_zone": "example.com", "ssh_public_key": SSH_KEY, **change}))
    ScalewayDnsRecords("d", {"zone": "example.com", "records": {"a": record("a.b", "A", kops.api_address)}})
    return cluster.kubeconfig


def test_absent_outputs_are_tolerated():
    made = under_bare_mocks(program)
    assert made["Pool", "apart"]["clusterId"] == "fr-par/k_id"
    assert made["Server", "s-nodes-0"]["name"] == "nodes-0"
    assert [made["Record", name]["name"] for name in ("s-api", "d-a")] == ["api.k8s", "a.b"]
