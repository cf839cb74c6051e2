"""Under a user's own mocks, which echo inputs and answer every call with nothing."""

import subprocess
import sys

from tests.support import ROOT

PROGRAM = """
import pulumi
from tests.eks.bases import *

made = []

class Echo(pulumi.runtime.Mocks):
    def new_resource(self, args):
        made.extend([args.typ.rpartition(":")[2], args.inputs.get("policyArn", "")])
        return f"{args.name}_id", args.inputs

    def call(self, args):
        return {}

pulumi.runtime.set_mocks(Echo())

@pulumi.runtime.test
def program():
    group = {"instance_types": ["m7i.large"], "ami_id": AMI, "ami_family": "al2023", "security_group_ids": ["sg-1"]}
    entries = {"ops": {"principal_arn": ROLE_ARN, "policies": ["AmazonEKSViewPolicy"]}}
    change = {"node_groups": {"a": group}, "access_entries": entries, "ebs_csi": {"identity": "irsa"}}
    cluster = EksCluster("a", {**CLUSTER, **change})
    EksNodeGroup("b", {"cluster": cluster.ref, **group})
    EbsCsiAddon("c", {"cluster": cluster.ref, "identity": "irsa"})
    EbsCsiRole("d", {"identity": "irsa", "oidc_provider_arn": cluster.oidc_provider.id})
    return cluster.kubeconfig

program()
print(*made)
"""


def test_every_component_deploys():
    run = subprocess.run([sys.executable, "-c", PROGRAM], cwd=ROOT, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    made = run.stdout.split()
    assert (made.count("NodeGroup"), made.count("StorageClass")) == (2, 2)
    assert made.count("arn:aws:iam::aws:policy/AmazonEBSCSIDriverPolicyV2") == 3
