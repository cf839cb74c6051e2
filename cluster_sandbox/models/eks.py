"""pulumi-eks, whose `Cluster` is simulated as a control plane alone."""

import hashlib
import json

from ..cloud import Refusal
from ..model import Child, Construction, Package
from ..wire import UNKNOWN, Properties, at, reference, reveal
from .kubeconfig import kubeconfig

_POLICY = "arn:aws:iam::aws:policy/AmazonEKSClusterPolicy"
_TRUST = {"Effect": "Allow", "Principal": {"Service": ["eks.amazonaws.com"]}, "Action": ["sts:AssumeRole"]}
# The settings with which the real component makes nothing but the control plane.
_SIMULATED = {
    "authenticationMode": "API",
    "skipDefaultNodeGroup": True,
    "skipDefaultSecurityGroups": True,
    "useDefaultVpcCni": True,
    "kubeProxyAddonOptions.enabled": False,
}


def _refuse(request: Construction) -> None:
    inputs = reveal(request.inputs)
    if "aws" in request.explicit_providers and "providerCredentialOpts" not in inputs:
        raise Refusal("with an explicit AWS provider, eks.Cluster needs providerCredentialOpts")
    if inputs.get("createOidcProvider"):
        raise Refusal("createOidcProvider connects to the issuer for its thumbprint, which the sandbox cannot serve")
    if "publicAccessCidrs" in inputs and inputs.get("endpointPublicAccess") is False:
        raise Refusal("publicAccessCidrs can be set only while endpointPublicAccess is true")
    if unmet := [f"{path}={json.dumps(value)}" for path, value in _SIMULATED.items() if at(inputs, path) != value]:
        raise Refusal(f"the sandbox simulates eks.Cluster only as a control plane. Set {', '.join(unmet)}.")


def _service_role(request: Construction) -> tuple[Child, Child]:
    """The role, and its policy's attachment."""
    name = f"{request.name}-eksRole"
    holder = request.register("eks:index:ServiceRole", name, {}, custom=False)
    trust = json.dumps({"Version": "2012-10-17", "Statement": [_TRUST]})
    inputs = {"assumeRolePolicy": trust, "tags": request.inputs.get("tags")}
    role = request.register("aws:iam/role:Role", f"{name}-role", inputs, parent=holder)
    role_arn = role.outputs.get("arn")
    attachment = request.register(
        "aws:iam/rolePolicyAttachment:RolePolicyAttachment",
        f"{name}-{hashlib.sha1(_POLICY.encode(), usedforsecurity=False).hexdigest()[:8]}",
        {
            "role": role.id or UNKNOWN,
            "policyArn": _POLICY.replace("aws", role_arn.split(":")[1], 1) if role_arn else UNKNOWN,
        },
        parent=holder,
        after=[role],
    )
    return role, attachment


def _control_plane(request: Construction, role_arn: str) -> Properties:
    given, vpc = request.inputs, ("subnetIds", "endpointPublicAccess", "endpointPrivateAccess", "publicAccessCidrs")
    same = ("name", "version", "enabledClusterLogTypes", "upgradePolicy", "deletionProtection", "tags")
    key, services = given.get("encryptionConfigKeyArn"), given.get("kubernetesServiceIpAddressRange")
    return {name: given.get(name) for name in same} | {
        "roleArn": role_arn,
        "vpcConfig": {name: given[name] for name in vpc if name in given},
        "accessConfig": {"authenticationMode": "API", "bootstrapClusterCreatorAdminPermissions": True},
        "bootstrapSelfManagedAddons": given.get("bootstrapSelfManagedAddons", True),
        "encryptionConfig": key and {"provider": {"keyArn": key}, "resources": ["secrets"]},
        "kubernetesNetworkConfig": services and {"serviceIpv4Cidr": services},
    }


def _kubeconfig(state: Properties) -> Properties:
    server = {"server": state["endpoint"], "certificate-authority-data": at(state, "certificateAuthority.data")}
    login = {"command": "aws", "args": ["eks", "get-token", "--cluster-name", state["name"]]}
    return kubeconfig("kubernetes", server, "aws", {"exec": login}, context="aws")


def _cluster(request: Construction) -> Properties:
    _refuse(request)
    role, attachment = _service_role(request)
    cluster = request.register(
        "aws:eks/cluster:Cluster",
        f"{request.name}-eksCluster",
        _control_plane(request, role.outputs.get("arn", UNKNOWN)),
        after=[role, attachment],
        ignore_changes=["accessConfig.bootstrapClusterCreatorAdminPermissions", "bootstrapSelfManagedAddons"],
    )
    outputs: Properties = {"eksCluster": reference(cluster.urn, cluster.id), "oidcProviderArn": ""}
    state = reveal(cluster.outputs)
    if "endpoint" in state:
        issuer, group = state["identities"][0]["oidcs"][0]["issuer"], at(state, "vpcConfig.clusterSecurityGroupId")
        outputs |= {
            "kubeconfig": _kubeconfig(state),
            "kubeconfigJson": json.dumps(_kubeconfig(state)),
            "oidcProviderUrl": issuer,
            "oidcIssuer": issuer.removeprefix("https://"),
            "clusterSecurityGroupId": group,
            "nodeSecurityGroupId": group,
        }
    settings = {"kubeconfig": outputs.get("kubeconfigJson", UNKNOWN)}
    request.register("pulumi:providers:kubernetes", f"{request.name}-eks-k8s", settings, after=[cluster])
    return outputs


PACKAGE = Package(components={"eks:index:Cluster": _cluster})
