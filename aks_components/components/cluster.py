"""`AksCluster`."""

import functools
from typing import TYPE_CHECKING, Any, cast

import pulumi
from pulumi_azure_native import authorization, containerservice, managedidentity

from cluster_core.arguments import Args, derive
from cluster_core.component import Component
from cluster_core.names import fitted
from cluster_core.outputs import after, never_secret, when_resolved

from ..arguments.cluster import AksClusterArgs
from ..arguments.pools import AksClusterRef
from ..plan import cluster, network, pools, upgrades
from ..plan.access import ACR_PULL
from ..plan.words import kebab, pascal, present
from ..rules import CLUSTER_RULES
from .access import access_properties, fetch_kubeconfig, grant_control_plane, principal_of
from .addons import addon_properties, create_data_collection, grant_gateway
from .grants import Grants
from .network import network_profile
from .pools import CLUSTER_GRANTS, create_pool, pool_name, pool_properties

if TYPE_CHECKING:
    from pulumi_azure_native.containerservice.outputs import ManagedClusterAgentPoolProfileResponse
    from pulumi_azure_native.monitor import DataCollectionRule, DataCollectionRuleAssociation

_FILLED_IN = {
    "auto_scaler_profile": "autoScalerProfile",
    "bootstrap_profile": "bootstrapProfile",
    "identity_profile": "identityProfile",
    "metrics_profile": "metricsProfile",
    "node_provisioning_profile": "nodeProvisioningProfile",
    "service_principal_profile": "servicePrincipalProfile",
    "storage_profile": "storageProfile",
    "workload_auto_scaler_profile": "workloadAutoScalerProfile",
}
"""What an import reads from Azure although nobody set it."""
_SHARED_WITH_POOLS = ("subnet_id", "subnet_cidr", "pod_subnet_id", "pod_subnet_cidr", "vnet_cidrs", "service_cidr")


class _ManagedCluster(containerservice.ManagedCluster):
    """The SDK takes identities as a list and expects a mapping back, so it fails under mocks that echo their inputs."""

    @property
    @pulumi.getter
    def identity(self) -> pulumi.Output[Any]:
        """Plain data, with the provider's own keys."""
        return cast(pulumi.Output[Any], pulumi.get(self, "identity"))


class AksCluster(Component, args=AksClusterArgs, rules=CLUSTER_RULES):
    """An AKS cluster with its identity, its role assignments and its pools."""

    cluster: containerservice.ManagedCluster
    """The control plane, with `system_pool` inside it."""
    pools: dict[str, containerservice.AgentPool]
    """The other pools, by key. Their outputs hold what Azure chose, such as `max_pods` and `os_disk_size_gb`."""
    identity: managedidentity.UserAssignedIdentity | None = None
    """The control plane's identity, unless `identity_id` was given."""
    maintenance_windows: dict[str, containerservice.MaintenanceConfiguration]
    """By their keys in `upgrades`."""
    name: pulumi.Output[str]
    """The cluster's name in Azure. Whatever uses it waits for the cluster."""
    if TYPE_CHECKING:  # Pulumi would evaluate these annotations, and their module is slow to import.
        data_collection_rule: DataCollectionRule | None
        """What Container Insights collects, if it is on."""
        data_collection_association: DataCollectionRuleAssociation | None
        """Ties that rule to the cluster."""

    def __init__(self, name: str, args: AksClusterArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, args, opts)
        given, group = self._args, self._args.send("resource_group_name")
        if not given.has("identity_id"):
            self.identity = managedidentity.UserAssignedIdentity(
                f"{name}-identity",
                resource_name_=f"{fitted(name, 63)}-identity",
                resource_group_name=group,
                location=given.send("location"),
                tags=given.send("tags"),
                opts=self._child(),
            )

        managed, control_plane = given.manage_role_assignments, Grants(name, lambda: self.principal_id, self._child)
        by_pool = {it: control_plane.on_subnets(it) if managed else [] for it in pools.all_pools(given)}
        grants = grant_control_plane(control_plane, given) if managed else []
        self._create_cluster(name, [*grants, *(it for own in by_pool.values() for it in own)])
        self._grants = [control_plane]
        if managed:
            CLUSTER_GRANTS[id(self.name)] = control_plane
            self._grant_nodes_and_addons(name)

        # Through `self.name`, each of these waits for the cluster's write, during which Azure refuses theirs.
        self.pools = {
            key: create_pool(f"{name}-pool-{key}", pool, self.name, group, self._child, by_pool[pool])
            for key, pool in given.pools.items()
        }
        self.maintenance_windows = {
            key: containerservice.MaintenanceConfiguration(
                f"{name}-{kebab(key)}",
                config_name=purpose,
                resource_name_=self.name,
                resource_group_name=group,
                maintenance_window=upgrades.maintenance_window(window),
                opts=self._child(),
            )
            for key, purpose in upgrades.WINDOWS.items()
            if (window := getattr(given.upgrades, key))
        }
        self.data_collection_rule = self.data_collection_association = None
        if given.monitoring and given.monitoring.container_insights:
            collection = create_data_collection(name, given, self.cluster, self._child)
            self.data_collection_rule, self.data_collection_association = collection
        self.register_outputs({"name": self.name})

    def _create_cluster(self, name: str, grants: list[Any]) -> None:
        given = self._args
        azure_name, properties = derive(cluster.cluster_name, given), _properties(given)
        identity_id = self.identity.id if self.identity else given.send("identity_id")
        self.cluster = _ManagedCluster(
            name,
            resource_name_=azure_name,
            identity={
                "type": containerservice.ResourceIdentityType.USER_ASSIGNED,
                "user_assigned_identities": [identity_id],
            },
            **properties,
            opts=self._child(
                *grants,  # Azure checks them as it creates the cluster, and they take a while to spread.
                protect=given.deletion_protection,
                ignore_changes=_ignored(given, properties),
                replace_on_changes=cluster.one_way_properties(given),
                import_=given.import_id,
            ),
        )
        self.name = after(azure_name, [self.cluster])
        if not cluster.derives_dns_prefix(given):
            when_resolved(pulumi.Output.from_input(derive(cluster.fixed_digest, given)), self._guard_fixed_settings)

    def _grant_nodes_and_addons(self, name: str) -> None:
        nodes = Grants(name, lambda: self.kubelet_principal_id, self._child)
        nodes.on(ACR_PULL, self._args.send("registry_ids"), "registry_ids")
        self._grants.append(nodes)
        if (gateway := self._args.addons.application_gateway) and gateway.enabled:
            self._grants.append(grant_gateway(name, gateway, self.cluster, self._child))

    def _guard_fixed_settings(self, digest: str | None, known: bool) -> None:
        """Where the DNS prefix cannot carry the digest, a marker does. A change then deletes something protected."""
        name = f"{self._args.logical_name}-fixed-settings-{digest if known else 'unknown'}"
        options = self._child(protect=self._args.deletion_protection)
        pulumi.ComponentResource("cluster-components:index:AksFixedSettings", name, None, options).register_outputs({})

    @property
    def ref(self) -> AksClusterRef:
        """The value for an `AksNodePool`'s `cluster`."""
        given, net = self._args, self._args.network
        ref = present(
            name=self.name,
            resource_group_name=given.send("resource_group_name"),
            kubernetes_version=given.send("kubernetes_version"),
            network_mode=net.mode,
            dataplane=net.dataplane,
            outbound_type=net.outbound_type,
            pod_cidr=derive(network.pod_cidr, net),
            **{name: net.send(name) for name in _SHARED_WITH_POOLS},
        )
        return cast(AksClusterRef, ref)

    @functools.cached_property
    def kubeconfig(self) -> pulumi.Output[str]:
        """A user's kubeconfig, as a secret. With `entra_id` it signs in through `kubelogin`."""
        if not self._args.fetch_kubeconfig:
            raise pulumi.RunError(f"{self._subject} has no kubeconfig, since its fetch_kubeconfig is false.")
        return fetch_kubeconfig(self._args, self.cluster, self.name, self)

    @functools.cached_property
    def principal_id(self) -> pulumi.Output[str]:
        """The principal of the control plane's identity."""
        if self.identity:
            return self.identity.principal_id
        if self._args.has("identity_principal_id"):
            return pulumi.Output.from_input(self._args.send("identity_principal_id"))
        return principal_of(self._args.send("identity_id"), self)

    @functools.cached_property
    def kubelet_principal_id(self) -> pulumi.Output[str]:
        """The principal of the nodes' identity."""
        if self._args.kubelet_identity:
            return pulumi.Output.from_input(self._args.kubelet_identity.send("principal_id"))
        profile: pulumi.Output[Any] = self.cluster.identity_profile
        return profile.apply(lambda it: it and it["kubeletidentity"].object_id)

    @property
    def cluster_id(self) -> pulumi.Output[str]:
        """The cluster's resource id."""
        return self.cluster.id

    @property
    def endpoint(self) -> pulumi.Output[str]:
        """The API server's URL."""
        host = self.cluster.private_fqdn if self._args.private_cluster else self.cluster.fqdn
        return host.apply(lambda it: it and f"https://{it}")

    @property
    def oidc_issuer_url(self) -> pulumi.Output[str | None]:
        """The issuer to name in federated identity credentials."""
        return self.cluster.oidc_issuer_profile.apply(lambda it: it.issuer_url if it else None)

    @property
    def system_pool(self) -> "pulumi.Output[ManagedClusterAgentPoolProfileResponse | None]":
        """The system pool as Azure reports it, with what Azure chose."""
        profiles, name = self.cluster.agent_pool_profiles, pulumi.Output.from_input(pool_name(self._args.system_pool))
        return name.apply(lambda ours: profiles.apply(lambda it: {pool.name: pool for pool in it or ()}.get(ours)))

    @property
    def role_assignments(self) -> list[authorization.RoleAssignment]:
        """Those declared so far. One whose scope is an Output is declared when that resolves."""
        return [it for grants in self._grants for it in grants.assignments.values()]


def _properties(args: Args) -> dict[str, Any]:
    derived = cluster.derives_dns_prefix(args)
    return {
        "resource_group_name": args.send("resource_group_name"),
        "location": args.send("location"),
        "tags": args.send("tags"),
        "dns_prefix": never_secret(derive(cluster.dns_prefix, args)) if derived else args.send("dns_prefix"),
        "fqdn_subdomain": args.send("private_dns_subdomain"),
        "node_resource_group": never_secret(derive(cluster.node_resource_group, args)),
        "kubernetes_version": args.send("kubernetes_version"),
        "sku": {"name": "Base", "tier": pascal(cluster.tier(args))},
        "support_plan": "AKSLongTermSupport" if args.support_plan == "long_term" else "KubernetesOfficial",
        "auto_upgrade_profile": {
            "upgrade_channel": kebab(args.upgrades.channel),
            "node_os_upgrade_channel": pascal(args.upgrades.node_os_channel),
        },
        "agent_pool_profiles": [{"name": pool_name(args.system_pool), **pool_properties(args.system_pool)}],
        "network_profile": network_profile(args.network),
        "disk_encryption_set_id": args.send("disk_encryption_set_id"),
        **access_properties(args),
        **addon_properties(args),
    }


def _ignored(args: Args, properties: dict[str, Any]) -> list[str]:
    # The provider would replace the cluster over a new password, or over the profile that Azure generates.
    ignored = ["windowsProfile.adminPassword" if args.windows else "windowsProfile"]
    if args.import_id:  # An import reads every pool into the inline list.
        ignored += ["agentPoolProfiles", *(path for name, path in _FILLED_IN.items() if properties.get(name) is None)]
        if not args.network.load_balancer:
            ignored.append("networkProfile.loadBalancerProfile")
    return ignored
