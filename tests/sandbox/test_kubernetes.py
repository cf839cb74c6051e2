"""The simulated Kubernetes provider."""

import json

import pulumi
import pulumi_kubernetes as kubernetes
import pytest

from cluster_sandbox import Refusal

DEFAULT = {"storageclass.kubernetes.io/is-default-class": "true"}


@pytest.fixture
def run(sandbox):
    """Runs a function of the options that put an object into an existing EKS cluster."""
    inputs = {"name": "prod", "roleArn": "elsewhere", "vpcConfig": {"subnetIds": ["a", "b"]}}
    server = sandbox.cloud.add("aws:eks/cluster:Cluster", inputs).outputs["endpoint"]
    kubeconfig = json.dumps({"clusters": [{"cluster": {"server": server}}]})

    def options():
        return pulumi.ResourceOptions(provider=kubernetes.Provider("prod", kubeconfig=kubeconfig))

    return lambda program: sandbox.run(lambda: program(options()))


def default_class(name, opts, **settings):
    metadata = {"name": name, "annotations": DEFAULT}
    return kubernetes.storage.v1.StorageClass(name, metadata=metadata, provisioner="a", **settings, opts=opts)


def test_there_is_no_ambient_cluster(sandbox):
    with pytest.raises(Refusal, match="no ambient cluster"):
        sandbox.run(lambda: default_class("a", None))


def test_a_claim_with_no_class_needs_a_default(run):
    def program(opts, wait):
        default = default_class("a", opts)
        opts = opts.merge(pulumi.ResourceOptions(depends_on=[default] if wait else []))
        kubernetes.core.v1.PersistentVolumeClaim("data", spec={}, opts=opts)

    claim = run(lambda opts: program(opts, wait=True)).one("PersistentVolumeClaim")
    assert claim.outputs["metadata"]["name"].startswith("data-")
    with pytest.raises(Refusal, match="stays Pending"):
        run(lambda opts: program(opts, wait=False))


def test_a_second_default_is_refused_whoever_made_the_first(run, sandbox):
    with pytest.raises(Refusal, match="two default StorageClasses"):
        run(lambda opts: [default_class(name, opts) for name in "ab"])
    values = json.dumps({"defaultStorageClass": {"enabled": True}})
    driver = {"addonName": "aws-ebs-csi-driver", "serviceAccountRoleArn": "elsewhere", "configurationValues": values}
    sandbox.cloud.add("aws:eks/addon:Addon", {"clusterName": "prod", **driver})
    with pytest.raises(Refusal, match="prod:aws-ebs-csi-driver provides one"):
        run(lambda opts: default_class("a", opts))


def test_parameters_are_strings(run):
    with pytest.raises(Refusal, match="must be strings"):
        run(lambda opts: default_class("a", opts, parameters={"iops": 3000}))
