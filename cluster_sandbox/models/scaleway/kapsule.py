"""Kapsule and Kosmos clusters, their pools and their allow-lists."""

import base64

import yaml

from ...cloud import Cloud, Live, Refusal
from ...model import changed, guid
from ...wire import UNKNOWN, Properties, at
from ..kubeconfig import kubeconfig
from .common import Placed, bare, is_known, place, referred, referring
from .network import has_way_out

_TIERS = ["", "-dedicated-4", "-dedicated-8", "-dedicated-16"]
_DEFAULT_RANGES = {"podCidr": "100.64.0.0/15", "serviceCidr": "10.32.0.0/20", "serviceDnsIp": "10.32.0.10"}
_UNSENT_AUTOSCALER = {
    "maxGracefulTerminationSec": 0,
    "expendablePodsPriorityCutoff": 0,
    "skipNodesWithLocalStorage": False,
}
_BLOCK_ONLY = ("PLAY2", "PRO2", "POP2", "BASIC", "STANDARD", "COMPUTE3", "MEMORY3", "COPARM1", "L4-")


def _type(inputs: Properties) -> str:
    return str(inputs.get("type", "kapsule"))


def _can_migrate(old: str, new: str) -> bool:
    """Only to a higher tier of the same product: a dedicated one is a commitment."""
    tiers = [old.partition("-")[0] + tier for tier in _TIERS]
    return old == new or (old in tiers and new in tiers and tiers.index(old) < tiers.index(new))


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


class Cluster(Placed):
    token = "scaleway:kubernetes/cluster:Cluster"
    scope = "region"
    replaces = ("cni", "privateNetworkId")
    needs = (("PrivateNetwork", "privateNetworkId"),)
    seconds = 0.1

    def check(self, inputs: Properties) -> None:
        automatic = at(inputs, "autoUpgrade.enable") or False
        if UNKNOWN not in (automatic, inputs["version"]) and inputs["version"].count(".") != (1 if automatic else 2):
            raise Refusal("the version must be x.y with auto upgrade, and x.y.z without")
        if _type(inputs).startswith("multicloud") and is_known(inputs.get("privateNetworkId")):
            raise Refusal("only Kapsule clusters support private networks")

    def replacements(self, old: Properties, new: Properties) -> list[str]:
        # A range that is left out keeps whatever value it has.
        ranges = changed(_DEFAULT_RANGES | old, new, [key for key in _DEFAULT_RANGES if key in new])
        return [*super().replacements(old, new), *ranges, *([] if _can_migrate(_type(old), _type(new)) else ["type"])]

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        super().write(cloud, live, old)
        inputs, is_kosmos = live.inputs, _type(live.inputs).startswith("multicloud")
        if not is_kosmos and "privateNetworkId" not in inputs:
            raise Refusal("a Private Network is mandatory for this cluster type")
        if inputs["cni"] not in (["kilo"] if is_kosmos else ["cilium", "cilium_native", "calico"]) + ["none"]:
            raise Refusal(f"the CNI {inputs['cni']} is not available for this cluster type")
        if old:
            before, after = _numbers(old.inputs["version"]), _numbers(inputs["version"])
            if after < before[: len(after)] or after[1] > before[1] + 1:
                raise Refusal("a cluster can be upgraded only to a later patch or to the next minor version")
        host = f"https://{bare(live.id)}.api.k8s.{place(live, 'region')}.invalid:6443"
        login = {"host": host, "token": guid(live, "token"), "clusterCaCertificate": base64.b64encode(b"CA").decode()}
        live.outputs |= {"apiserverUrl": host, "kubeconfigs": [{**login, "configFile": _kubeconfig(login)}]}

    def delete(self, cloud: Cloud, live: Live) -> None:
        for kind in ("Pool", "kubernetes/acl:Acl"):
            for part in list(referring(cloud, kind, "clusterId", [live.id])):
                cloud.remove(part)
        if live.inputs["deleteAdditionalResources"]:
            for network in referred(cloud, live, "privateNetworkId", "PrivateNetwork"):
                users = [
                    it
                    for kind in ("Cluster", "GatewayNetwork")
                    for it in referring(cloud, kind, "privateNetworkId", [network.id])
                ]
                if len(users) == 1:
                    cloud.remove(network)

    def state(self, cloud: Cloud, live: Live) -> Properties:
        status = "ready" if any(referring(cloud, "Pool", "clusterId", [live.id])) else "pool_required"
        autoscaler = _UNSENT_AUTOSCALER | live.inputs.get("autoscalerConfig", {})
        return {**_DEFAULT_RANGES, **super().state(cloud, live), "autoscalerConfig": autoscaler, "status": status}


def _kubeconfig(login: Properties) -> str:
    server = {"server": login["host"], "certificate-authority-data": login["clusterCaCertificate"]}
    return yaml.safe_dump(kubeconfig("kapsule", server, "admin", {"token": login["token"]}, context="admin"))


def _nodes(pool: Live) -> int:
    return int(pool.outputs["currentSize"] if pool.inputs.get("autoscaling") else pool.inputs["size"])


class Pool(Placed):
    """To resize one behind Pulumi's back, set `inputs["size"]`, or as the autoscaler `outputs["currentSize"]`."""

    token = "scaleway:kubernetes/pool:Pool"
    scope = "region"
    replaces = (
        "clusterId", "name", "nodeType", "containerRuntime", "placementGroupId", "rootVolumeType",
        "rootVolumeSizeInGb", "publicIpDisabled", "zone", "privateNetworkId", "userData",
    )  # fmt: skip
    needs = (("Cluster", "clusterId"),)
    seconds = 0.1

    def compared(self, inputs: Properties) -> Properties:
        kind = inputs["nodeType"]
        return {
            "publicIpDisabled": False,
            **inputs,
            "nodeType": kind.upper().replace("_", "-") if is_known(kind) else kind,
        }

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        super().write(cloud, live, old)
        inputs = self.compared(live.inputs)
        self._refuse_settings(inputs)
        others = [it for it in referring(cloud, "Pool", "clusterId", [inputs["clusterId"]]) if it.id != live.id]
        if any(other.inputs["name"] == inputs["name"] for other in others):
            raise Refusal(f"the cluster already has a pool named {inputs['name']}")
        resized = old is None or (not inputs.get("autoscaling") and old.inputs["size"] != inputs["size"])
        for cluster in referred(cloud, live, "clusterId", "Cluster"):
            if _type(cluster.inputs).startswith("kapsule") and place(live, "region") not in place(live, "zone"):
                raise Refusal(f"the zone {place(live, 'zone')} is not in the cluster's region")
            needs_node = "dedicated" not in _type(cluster.inputs) and inputs["nodeType"] != "EXTERNAL"
            has_node = any(cloud.is_ready(other) and _nodes(other) for other in others)
            if resized and needs_node and not inputs["size"] and not has_node:
                raise Refusal("a mutualized cluster cannot have less than 1 node")
            for network in referred(cloud, cluster, "privateNetworkId", "PrivateNetwork"):
                if old is None and inputs["publicIpDisabled"] and not has_way_out(cloud, network.id):
                    raise Refusal("nodes without a public IP cannot reach the control plane: no Public Gateway")
        live.outputs["currentSize"] = _nodes(old) if old and not resized else inputs["size"]
        if not inputs.get("autoscaling"):
            live.inputs["size"] = live.outputs["currentSize"]

    def _refuse_settings(self, inputs: Properties) -> None:
        kind = inputs["nodeType"]
        if kind in ("DEV1-S", "PLAY2-PICO") or kind.startswith("STARDUST"):
            raise Refusal(f"the commercial type {kind} is not available in this zone")
        if inputs["maxSize" if "maxSize" in inputs else "size"] < 1:
            raise Refusal("a pool's max size must be at least 1")
        if not 20 <= inputs.get("rootVolumeSizeInGb", 20) <= 10_000:
            raise Refusal("invalid root volume size")
        if inputs.get("rootVolumeType") == "l_ssd" and kind.startswith(_BLOCK_ONLY):
            raise Refusal(f"unsupported volume type l_ssd for node type {kind}")

    def state(self, cloud: Cloud, live: Live) -> Properties:
        return {**super().state(cloud, live), "currentSize": _nodes(live)}

    def read(self, cloud: Cloud, live: Live, stored: Properties | None) -> Properties:
        found = {**live.inputs, "clusterId": f"{place(live, 'region')}/{bare(live.inputs['clusterId'])}"}
        if "placementGroupId" in found:
            found["placementGroupId"] = f"{place(live, 'zone')}/{bare(found['placementGroupId'])}"
        return found


class Acl(Placed):
    token = "scaleway:kubernetes/acl:Acl"
    naming = None
    scope = "region"
    replaces = ("clusterId",)
    needs = (("Cluster", "clusterId"),)

    def check(self, inputs: Properties) -> None:
        given = [inputs[key] for key in ("aclRules", "noIpAllowed") if key in inputs]
        if len(given) != 1 and UNKNOWN not in given:
            raise Refusal("exactly one of aclRules and noIpAllowed must be specified")

    def identify(self, live: Live) -> str:
        return f"{place(live, 'region')}/{bare(live.inputs['clusterId'])}"

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        super().write(cloud, live, old)
        if any(("ip" in rule) == bool(rule.get("scalewayRanges")) for rule in live.inputs.get("aclRules", [])):
            raise Refusal("a rule has exactly one of ip and scalewayRanges")


MODELS = [Cluster(), Pool(), Acl()]
