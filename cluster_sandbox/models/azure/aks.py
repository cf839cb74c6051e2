"""AKS clusters, their pools and their maintenance windows."""

import base64
import re
from ipaddress import ip_address, ip_network

import yaml

from ...cloud import Cloud, Live, Refusal
from ...model import AutoName, guid
from ...wire import Properties, at
from ..kubeconfig import kubeconfig
from . import network, pools
from .base import TENANT, Resource, automatic, by_id, group_id, require_ready
from .identity import holds_role, principal_of

_CLUSTERS = "Microsoft.ContainerService/managedClusters"
_ADDRESSING = ("agentPoolName", "resourceGroupName", "resourceName")
_DNS_ZONE_CONTRIBUTOR = "b12aa53e-6015-4669-85d0-8515ebb3ae7f"
_NETWORK_DEFAULTS = {"serviceCidr": "10.0.0.0/16", "dnsServiceIP": "10.0.0.10"}


def _children(cloud: Cloud, cluster: Live, kind: str) -> list[Live]:
    return [it for it in cloud.find(kind) if it.id.lower().startswith(f"{cluster.id.lower()}/")]


def _pool(live: Live) -> Properties:
    """A separate pool as it is now, in the form of an inline one."""
    settings = {key: value for key, value in live.inputs.items() if key not in _ADDRESSING}
    return {**live.outputs.get("_pool", {}), **settings, "name": live.inputs["agentPoolName"]}


def _inline_pools(cluster: Live) -> dict[str, Properties]:
    """Those that it was ever given inline: a pool that is dropped from the list stays."""
    known = dict(cluster.outputs.get("_pools", {}))
    for pool in cluster.inputs.get("agentPoolProfiles", ()):
        if pool["name"] in known:
            known[pool["name"]] = {**known[pool["name"]], **pool}
    return known


def _all_pools(cloud: Cloud, cluster: Live) -> dict[str, Properties]:
    separate = {it.inputs["agentPoolName"]: _pool(it) for it in _children(cloud, cluster, AgentPool.token)}
    return dict(sorted({**_inline_pools(cluster), **separate}.items()))


def _require_no_pool_write(cloud: Cloud, cluster: Live) -> None:
    if any((it.token, it.id) in cloud.busy for it in _children(cloud, cluster, AgentPool.token)):
        raise Refusal(f"409 OperationNotAllowed: a pool of {cluster.id} is being written")


def _idle_cluster(cloud: Cloud, child: Live) -> Live | None:
    cluster = by_id(cloud, ManagedCluster.token, child.id.rsplit("/", 2)[0])
    if cluster and not cloud.is_ready(cluster):
        raise Refusal(f"409 OperationNotAllowed: {cluster.id} is being written")
    return cluster


def _check_pod_range(cluster: Live, members: list[Properties]) -> None:
    profile = cluster.inputs.get("networkProfile", {})
    if profile.get("networkPluginMode") == "overlay":
        nodes = sum(int(pool.get("maxCount") or pool["count"]) for pool in members)
        if nodes * 256 > ip_network(profile.get("podCidr", "10.244.0.0/16")).num_addresses:
            raise Refusal(f"InsufficientSubnetSize: networkProfile.podCIDR has no /24 for each of {nodes} nodes")


class ManagedCluster(Resource):
    token = "azure-native:containerservice:ManagedCluster"
    naming = automatic("resourceName")
    path = _CLUSTERS
    replaces = (
        *Resource.replaces,
        *("diskEncryptionSetID", "dnsPrefix", "fqdnSubdomain", "linuxProfile", "nodeResourceGroup", "windowsProfile"),
        *(f"networkProfile.{it}" for it in ("dnsServiceIP", "outboundType", "podCidr", "serviceCidr", "serviceCidrs")),
        *(f"networkProfile.network{it}" for it in ("Dataplane", "Mode", "Plugin", "PluginMode", "Policy")),
    )
    immutable = (
        "apiServerAccessProfile.enablePrivateCluster",
        "apiServerAccessProfile.privateDNSZone",
        "enableRBAC",
        "networkProfile.ipFamilies",
    )
    seconds = 0.2

    def preview(self, inputs: Properties) -> Properties:
        """Without the identity, whose output has another form than its input."""
        return {key: value for key, value in inputs.items() if key != "identity"}

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        if old is None:
            self._check_new(cloud, live)
            live.outputs.update(_chosen(live))
        if "kubernetesVersion" in live.inputs:
            live.outputs["kubernetesVersion"] = live.inputs["kubernetesVersion"]
        if old:
            self._check_update(cloud, live, old)
        existing = _all_pools(cloud, old) if old else {}
        inline, settings = _inline_pools(old) if old else {}, {**live.outputs, **live.inputs}
        for pool in live.inputs.get("agentPoolProfiles", ()):
            name = pool["name"]
            if old and name not in existing:
                raise Refusal(f"BadRequest: pool {name} does not exist, and a cluster update cannot add one")
            now = pools.written(cloud, name, pool, existing.get(name), settings)
            if name in inline or not old:
                inline[name] = now
        live.outputs["_pools"] = inline
        live.outputs["_seen"] = list(members := _all_pools(cloud, live))
        _check_pod_range(live, list(members.values()))

    def _check_new(self, cloud: Cloud, live: Live) -> None:
        inputs = live.inputs
        if not re.fullmatch(r"[A-Za-z0-9]([\w-]{0,61}[A-Za-z0-9])?", inputs["resourceName"], re.A):
            raise Refusal(f"InvalidParameter: the cluster name {inputs['resourceName']}")
        prefix = inputs.get("dnsPrefix") or inputs.get("fqdnSubdomain") or ""
        if not re.fullmatch("[A-Za-z0-9]([A-Za-z0-9-]{0,52}[A-Za-z0-9])?", prefix):
            raise Refusal(f'InvalidParameter: the DNS prefix "{prefix}"')
        if len(_chosen(live)["nodeResourceGroup"]) > 80:
            raise Refusal("InvalidParameter: the node resource group's name is longer than 80 characters")
        if "System" not in (at(inputs, "agentPoolProfiles.mode") or ()):
            raise Refusal("MustDefineAtLeastOneSystemPool")
        identities = at(inputs, "identity.userAssignedIdentities") or ()
        for identity in identities:
            require_ready(cloud, "UserAssignedIdentity", identity)
        zone = at(inputs, "apiServerAccessProfile.privateDNSZone") or ""
        # The roles of an identity made elsewhere cannot be seen.
        granted = (holds_role(cloud, it, _DNS_ZONE_CONTRIBUTOR, zone) or not by_id(cloud, "", it) for it in identities)
        if "/" in zone and not any(granted):
            raise Refusal(f"CustomPrivateDNSZoneMissingPermissionError: the cluster's identity has no role on {zone}")
        _check_ranges(cloud, inputs)

    def _check_update(self, cloud: Cloud, live: Live, old: Live) -> None:
        _require_no_pool_write(cloud, old)
        for path in ("oidcIssuerProfile.enabled", "aadProfile.managed"):
            if at(old.inputs, path) and not at(live.inputs, path):
                raise Refusal(f"PropertyChangeNotAllowed: {path} cannot be switched off")
        before = pools.release(old.outputs["kubernetesVersion"])
        after = pools.release(live.outputs["kubernetesVersion"])
        if not before <= after <= (before[0], before[1] + 1):
            raise Refusal("OperationNotAllowed: a cluster moves up by one minor version at a time, and never down")

    def delete(self, cloud: Cloud, live: Live) -> None:
        _require_no_pool_write(cloud, live)
        for child in _children(cloud, live, "AgentPool") + _children(cloud, live, "MaintenanceConfiguration"):
            cloud.remove(child)

    def state(self, cloud: Cloud, live: Live) -> Properties:
        state = super().state(cloud, live)
        state["agentPoolProfiles"] = list(_all_pools(cloud, live).values())
        state["currentKubernetesVersion"] = state["kubernetesVersion"]
        if identity := state.get("identity"):  # A list going in, and a mapping coming out.
            users = {it: principal_of(it) for it in identity.get("userAssignedIdentities", ())}
            state["identity"] = {**identity, **({"userAssignedIdentities": users} if users else principal_of(live.id))}
        if addons := state.get("addonProfiles"):
            own = {name: {"objectId": guid(live, name)} for name in addons}
            state["addonProfiles"] = {name: {**it, "identity": own[name]} for name, it in addons.items()}
        if windows := state.get("windowsProfile"):
            state["windowsProfile"] = {key: value for key, value in windows.items() if key != "adminPassword"}
        if at(state, "oidcIssuerProfile.enabled"):
            issuer = f"https://{state['location']}.oic.aks.invalid/{TENANT}/{guid(live, 'issuer')}/"
            state["oidcIssuerProfile"] = {"enabled": True, "issuerURL": issuer}
        return state

    def read(self, cloud: Cloud, live: Live, stored: Properties | None) -> Properties:
        """Azure lists every pool, in its own order, and the provider copies what is new to it into the inputs."""
        state = self.state(cloud, live)
        if stored is None:
            taken = ("agentPoolProfiles", "identityProfile", "nodeResourceGroup", "windowsProfile")
            return {**live.inputs, **{key: state[key] for key in taken if key in state}}
        if list(_all_pools(cloud, live)) != live.outputs["_seen"]:
            return {**live.inputs, "agentPoolProfiles": state["agentPoolProfiles"]}
        return live.inputs


def _chosen(live: Live) -> Properties:
    inputs = live.inputs
    location = inputs.get("location") or live.config.get("location", "westeurope")
    group = inputs.get("nodeResourceGroup") or f"MC_{inputs['resourceGroupName']}_{inputs['resourceName']}_{location}"
    kubelet_id = f"{group_id(live.config, group)}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/agentpool"
    kubelet = principal_of(kubelet_id + live.seed)
    private = at(inputs, "apiServerAccessProfile.enablePrivateCluster")
    host = f"{inputs.get('dnsPrefix') or inputs.get('fqdnSubdomain')}-{live.seed[:8]}.{location}.aks.invalid"
    chosen = {
        "location": location,
        "nodeResourceGroup": group,
        "kubernetesVersion": pools.DEFAULT_VERSION,
        "privateFQDN" if private else "fqdn": host,
        "identityProfile": {
            "kubeletidentity": {
                "resourceId": kubelet_id,
                "clientId": kubelet["clientId"],
                "objectId": kubelet["principalId"],
            }
        },
    }
    if at(inputs, "networkProfile.networkPlugin") == "azure":
        chosen["windowsProfile"] = {"adminUsername": "azureuser", "enableCSIProxy": True}
    return chosen


def _check_ranges(cloud: Cloud, inputs: Properties) -> None:
    profile = {**_NETWORK_DEFAULTS, **inputs.get("networkProfile", {})}
    services, pods = profile["serviceCidr"], profile.get("podCidr")
    if ip_address(profile["dnsServiceIP"]) not in ip_network(services):
        raise Refusal(f"DnsServiceIpOutOfServiceCidr: {profile['dnsServiceIP']} is outside {services}")
    if pods and network.overlap(pods, services):
        raise Refusal(f"PodCidrOverlapServiceCidr: {pods} and {services}")
    used = [it for it in at(inputs, "agentPoolProfiles.vnetSubnetID") if it]
    for prefix in (
        it for one in used for subnet in network.subnets_beside(cloud, one) for it in network.prefixes(subnet)
    ):
        for kind, cidr in (("Service", services), ("Pod", pods)):
            if cidr and network.overlap(cidr, prefix):
                raise Refusal(f"{kind}CidrOverlapExistingSubnetsCidr: {cidr} and {prefix}")


class AgentPool(Resource):
    token = "azure-native:containerservice:AgentPool"
    naming = AutoName("agentPoolName", digits=0)
    path = f"{_CLUSTERS}/{{resourceName}}/agentPools"
    replaces = ("resourceGroupName", "resourceName", "vmSize", "gpuInstanceProfile", "networkProfile.nodePublicIPTags")
    seconds = 0.05

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        cluster, name = _idle_cluster(cloud, live), live.inputs["agentPoolName"]
        if cluster and name in _inline_pools(cluster):
            raise Refusal(f"cannot create {live.id}: it already exists")
        settings = {key: value for key, value in live.inputs.items() if key not in _ADDRESSING}
        parent = {**cluster.outputs, **cluster.inputs} if cluster else {}
        live.outputs["_pool"] = pools.written(cloud, name, settings, _pool(old) if old else None, parent)
        if cluster:
            _check_pod_range(cluster, list({**_all_pools(cloud, cluster), name: _pool(live)}.values()))

    def delete(self, cloud: Cloud, live: Live) -> None:
        _idle_cluster(cloud, live)

    def state(self, cloud: Cloud, live: Live) -> Properties:
        pool = _pool(live)
        return {**pool, "currentOrchestratorVersion": pool["orchestratorVersion"]}

    def read(self, cloud: Cloud, live: Live, stored: Properties | None) -> Properties:
        """An import takes what Azure chose too."""
        return live.inputs if stored else {**live.outputs["_pool"], **live.inputs}


class MaintenanceConfiguration(Resource):
    token = "azure-native:containerservice:MaintenanceConfiguration"
    naming = AutoName("configName", digits=0)
    path = f"{_CLUSTERS}/{{resourceName}}/maintenanceConfigurations"
    replaces = ("resourceGroupName", "resourceName")

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        require_ready(cloud, ManagedCluster.token, live.id.rsplit("/", 2)[0])


def user_credentials(cloud: Cloud, args: Properties, config: Properties) -> Properties:
    name = args["resourceName"]
    cluster_id = f"{group_id(config, args['resourceGroupName'])}/providers/{_CLUSTERS}/{name}"
    if not (cluster := by_id(cloud, ManagedCluster.token, cluster_id)):
        raise Refusal(f"ResourceNotFound: {cluster_id}")
    host = cluster.outputs.get("fqdn") or cluster.outputs["privateFQDN"]
    login = {"exec": {"command": "kubelogin"}} if "aadProfile" in cluster.inputs else {"token": guid(cluster, "token")}
    document = kubeconfig(name, {"server": f"https://{host}:443"}, "clusterUser", login, context=name)
    return {
        "kubeconfigs": [{"name": "clusterUser", "value": base64.b64encode(yaml.safe_dump(document).encode()).decode()}]
    }
