"""The simulated pulumi-eks."""

import pulumi
import pulumi_aws as aws
import pulumi_eks as eks
import pytest

from cluster_sandbox import Refusal

CONTROL_PLANE = {
    "subnet_ids": ["subnet-a", "subnet-b"],
    "authentication_mode": eks.AuthenticationMode.API,
    "skip_default_node_group": True,
    "skip_default_security_groups": True,
    "use_default_vpc_cni": True,
    "kube_proxy_addon_options": {"enabled": False},
}


def with_own_provider(**settings):
    provider = aws.Provider("own", region="cn-north-1")
    return eks.Cluster("a", **CONTROL_PLANE, **settings, opts=pulumi.ResourceOptions(providers=[provider]))


def test_it_has_the_children_and_outputs_of_the_real_component(sandbox):
    def program():
        cluster = with_own_provider(provider_credential_opts={})
        pulumi.export("arn", cluster.eks_cluster.arn)
        pulumi.export("oidc", cluster.oidc_provider_arn)

    deployment = sandbox.run(program)
    assert [it.name for it in deployment.resources] == [
        *("own", "a", "a-eksRole", "a-eksRole-role", "a-eksRole-4b490823", "a-eksCluster", "a-eks-k8s")
    ]
    assert deployment.exports["arn"].startswith("arn:aws-cn:eks:cn-north-1:111122223333:cluster/a-eksCluster-")
    assert deployment.exports["oidc"] == ""


def test_an_explicit_provider_needs_credential_options(sandbox):
    with pytest.raises(Refusal, match="needs providerCredentialOpts"):
        sandbox.run(with_own_provider)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"create_oidc_provider": True}, "connects to the issuer"),
        ({"endpoint_public_access": False, "public_access_cidrs": ["1.1.1.1/32"]}, "only while endpointPublicAccess"),
        ({"skip_default_node_group": None}, "Set skipDefaultNodeGroup=true"),
    ],
)
def test_refusal(sandbox, change, refusal):
    with pytest.raises(Refusal, match=refusal):
        sandbox.run(lambda: eks.Cluster("a", **CONTROL_PLANE | change), preview=True)
