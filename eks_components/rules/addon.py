"""EKS add-ons, and the nodes that they need."""

import re
from collections.abc import Mapping
from contextlib import suppress

from cluster_core.arguments import Args, Unreadable
from cluster_core.pools import min_size
from cluster_core.problems import closest, listed, quoted
from cluster_core.rules import Findings, RuleSet

from ..plan import addon as plan
from ..plan.addon import COREDNS, DAEMON_SETS, EBS_CSI, POD_IDENTITY_AGENT, VPC_CNI
from ..plan.image import family
from . import forms
from .sources import API, GUIDE

_CREATE = f"{API}/API_CreateAddon.html"
_IAM = f"{GUIDE}/add-ons-iam.html"

_MISNOMERS = {"ebs-csi": EBS_CSI, "ebs-csi-driver": EBS_CSI, "aws-vpc-cni": VPC_CNI, "kube-dns": COREDNS}
_ALWAYS_TOLERATED = [{"key": "CriticalAddonsOnly", "operator": "Exists"}]

settings_rules: RuleSet[Args] = RuleSet()
"""For the EBS driver too."""
rules: RuleSet[Args] = RuleSet()
cluster_rules: RuleSet[Args] = RuleSet()


@settings_rules.error("eks-addon-version", _CREATE)
def addon_version(addon: Args) -> Findings:
    """An add-on's version is a `v` and a semantic version."""
    if addon.addon_version and not plan.release(addon):
        advice = "Use the form v1.64.0-eksbuild.1, or leave it out for the default."
        yield addon.at("addon_version"), f"{quoted(addon.addon_version)} is not an add-on's version. {advice}"


@settings_rules.warning("eks-addon-build", _CREATE)
def addon_build(addon: Args) -> Findings:
    """An add-on's version names its EKS build."""
    if plan.release(addon) and "-eksbuild." not in addon.addon_version:
        advice = "Take it whole from `aws eks describe-addon-versions`."
        yield addon.at("addon_version"), f"{quoted(addon.addon_version)} lacks a suffix such as -eksbuild.1. {advice}"


@rules.error("eks-addon-name", _CREATE)
def addon_name(addon: Args) -> Findings:
    """An add-on stands under its name in EKS, and the EBS driver only under `ebs_csi`."""
    name = addon.logical_name
    if _MISNOMERS.get(name, name) == EBS_CSI:
        yield addon.at(), "would install the EBS driver without its role and class. Move its settings to ebs_csi."
    elif meant := _MISNOMERS.get(name) or _respelt(name):
        yield addon.at(), f"{quoted(name)} is not an add-on's name. Did you mean {meant}?"
    elif not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", name):
        yield addon.at(), f"{quoted(name)} is not an add-on's name. Use one such as metrics-server."


def _respelt(name: str) -> str | None:
    meant = closest(name, (*DAEMON_SETS, COREDNS, EBS_CSI))
    return meant if meant != name and re.sub("[-_]", "", name.lower()) == (meant or "").replace("-", "") else None


@rules.error("eks-addon-order", f"{GUIDE}/eks-add-ons.html")
def addon_order(addon: Args) -> Findings:
    """Networking and the identity agent come before the nodes, and CoreDNS after them."""
    name = addon.logical_name
    if addon.before_nodes and name == COREDNS:
        yield addon.at("before_nodes"), "would have CoreDNS wait for nodes that wait for it. Remove it."
    elif addon.before_nodes is False and name in DAEMON_SETS:
        yield addon.at("before_nodes"), f"would be ignored, since nodes need {name} when they start. Remove it."


@rules.error("eks-addon-one-identity", _IAM)
def addon_one_identity(addon: Args) -> Findings:
    """An add-on has one source of credentials, which the cluster provides."""
    if addon.has("pod_identity_roles") and addon.logical_name == POD_IDENTITY_AGENT:
        yield addon.at("pod_identity_roles"), "cannot serve the agent that provides Pod Identity. Remove it."
    if addon.has("service_account_role_arn"):
        if addon.has("pod_identity_roles"):
            yield addon.at("service_account_role_arn"), "would be ignored beside pod_identity_roles. Keep one."
        elif not addon.root.oidc_provider:
            yield addon.at("service_account_role_arn"), "needs IRSA, but oidc_provider is false. Remove one of the two."


@rules.error("eks-addon-role-arn", _IAM, id_shape=True)
def addon_role_arn(addon: Args) -> Findings:
    """An add-on's roles are given by their ARNs."""
    yield from forms.arns(addon, "service_account_role_arn", "iam:role")
    yield from forms.arns(addon, "pod_identity_roles", "iam:role")


@cluster_rules.error("eks-no-node-for-addons", f"{GUIDE}/eks-add-ons.html")
def no_node_for_addons(cluster: Args) -> Findings:
    """Some Linux node group starts with a node on which CoreDNS and the EBS controller can run."""
    tolerations = {"CoreDNS": plan.setting(cluster.addons.get(COREDNS), "tolerations")}
    with suppress(Unreadable):
        if cluster.ebs_csi.enabled:
            tolerations["the EBS controller"] = plan.setting(cluster.ebs_csi, "controller", "tolerations")
    groups = cluster.node_groups.values()
    if homeless := [name for name, own in tolerations.items() if not any(_hosts(group, own) for group in groups)]:
        yield (
            cluster.at("node_groups"),
            f"has no node that can run {listed(homeless)}, so the run would time out. "
            "Give one Linux group a size or min_size of 1 or more, and no taint but CriticalAddonsOnly.",
        )


def _hosts(group: Args, own_tolerations: object) -> bool:
    if min_size(group) == 0 or family(group) == "windows":
        return False
    tolerations = [*_ALWAYS_TOLERATED, *(own_tolerations if isinstance(own_tolerations, list) else [])]
    barring = (taint for taint in group.taints if taint.effect != "PreferNoSchedule")
    return all(any(isinstance(it, dict) and _tolerates(it, taint) for it in tolerations) for taint in barring)


def _tolerates(toleration: Mapping[str, object], taint: Args) -> bool:
    return (
        toleration.get("key") in (None, "", taint.key)
        and toleration.get("effect") in (None, "", taint.effect)
        and (toleration.get("operator") == "Exists" or toleration.get("value", "") == taint.value)
    )


@cluster_rules.warning("eks-windows-networking", f"{GUIDE}/windows-support.html")
def windows_networking(cluster: Args) -> Findings:
    """A cluster with Windows nodes has the VPC CNI hand out addresses to their pods."""
    if not plan.setting(cluster.addons.get(VPC_CNI), "enableWindowsIpam"):
        for group in cluster.node_groups.values():
            if family(group) == "windows":
                advice = 'Set addons.vpc-cni.configuration_values.enableWindowsIpam to "true".'
                yield group.at("ami_type"), f"is Windows, whose pods get no address by default. {advice}"
