"""The components under the least that a user's own unit test provides."""

from eks_components import EbsCsiAddon, EbsCsiRole, EksCluster, EksNodeGroup
from tests.eks.bases import AMI, CLUSTER, ROLE_ARN
from tests.support import under_bare_mocks


def program():
    group = {"instance_types": ["m7i.large"], "ami_id": AMI, "ami_family": "al2023", "security_group_ids": ["sg-1"]}
    entries = {"ops": {"principal_arn": ROLE_ARN, "policies": ["AmazonEKSViewPolicy"]}}
    change = {"node_groups": {"a": group}, "access_entries": entries, "ebs_csi": {"identity": "irsa"}}
    cluster = EksCluster("a", {**CLUSTER, **change})
    EksNodeGroup("b", {"cluster": cluster.ref, **group})
    EbsCsiAddon("c", {"cluster": cluster.ref, "identity": "irsa"})
    EbsCsiRole("d", {"identity": "irsa", "oidc_provider_arn": cluster.oidc_provider.id})
    return cluster.kubeconfig


def test_absent_outputs_are_tolerated():
    made = under_bare_mocks(program)
    kinds, policies = [kind for kind, _ in made], [inputs.get("policyArn") for inputs in made.values()]
    assert (kinds.count("NodeGroup"), kinds.count("StorageClass")) == (2, 2)
    assert policies.count("arn:aws:iam::aws:policy/AmazonEBSCSIDriverPolicyV2") == 3
