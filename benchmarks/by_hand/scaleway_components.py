"""The same resources as our Scaleway components, straight on the SDK, for the arguments that the benchmarks use."""

import pulumi
import pulumiverse_scaleway as scaleway
from pulumi import ResourceOptions

AUTOSCALER = {
    "balance_similar_node_groups": False,
    "disable_scale_down": False,
    "estimator": "binpacking",
    "expander": "random",
    "expendable_pods_priority_cutoff": -10,
    "ignore_daemonsets_utilization": False,
    "log_level": 2,
    "max_graceful_termination_sec": 600,
    "scale_down_delay_after_add": "10m",
    "scale_down_unneeded_time": "10m",
    "scale_down_utilization_threshold": 0.5,
    "skip_nodes_with_local_storage": True,
}


class ScalewayDnsRecords(pulumi.ComponentResource):
    def __init__(self, name, args):
        super().__init__("by-hand:index:Records", name)
        for key, record in args["records"].items():
            scaleway.domain.Record(
                f"{name}-{key}", dns_zone=args["zone"], ttl=3600, **record, opts=ResourceOptions(parent=self)
            )
        self.register_outputs({})


def create_pool(name, pool, cluster, parent, after):
    return scaleway.kubernetes.Pool(
        name,
        cluster_id=cluster["id"],
        region=cluster["region"],
        zone=f"{cluster['region']}-1",
        node_type=pool["node_type"],
        autoscaling=True,
        autohealing=True,
        size=pool["autoscaling"]["min_size"],
        **pool["autoscaling"],
        public_ip_disabled=pool["public_ip_disabled"],
        upgrade_policy={"max_surge": 0, "max_unavailable": 1},
        labels=pool.get("labels"),
        taints=pool.get("taints"),
        opts=ResourceOptions(parent=parent, depends_on=after),
    )


class KapsuleCluster(pulumi.ComponentResource):
    def __init__(self, name, args):
        super().__init__("by-hand:index:Cluster", name)
        region, zone, opts = args["region"], f"{args['region']}-1", ResourceOptions(parent=self)
        network = scaleway.network.PrivateNetwork(name, region=region, opts=opts)
        ip = scaleway.network.PublicGatewayIp(name, zone=zone, opts=opts)
        gateway = scaleway.network.PublicGateway(name, zone=zone, type="VPC-GW-S", ip_id=ip.id, opts=opts)
        attachment = scaleway.network.GatewayNetwork(
            name,
            zone=zone,
            gateway_id=gateway.id,
            private_network_id=network.id,
            enable_masquerade=True,
            ipam_configs=[{"push_default_route": True}],
            opts=opts,
        )
        cluster = scaleway.kubernetes.Cluster(
            name,
            region=region,
            type="kapsule",
            version=args["kubernetes_version"],
            cni="cilium",
            private_network_id=network.id,
            pod_cidr=args["pod_cidr"],
            auto_upgrade={"enable": True, "maintenance_window_day": "sunday", "maintenance_window_start_hour": 3},
            autoscaler_config=AUTOSCALER,
            delete_additional_resources=False,
            opts=opts,
        )
        rules = [{"ip": cidr} for cidr in args["api_access_cidrs"]]
        scaleway.kubernetes.Acl(name, cluster_id=cluster.id, region=region, acl_rules=rules, opts=opts)
        self.ref = {"id": cluster.id, "region": region}
        self.ref["pools"] = [
            create_pool(f"{name}-{key}", pool, self.ref, self, [attachment]) for key, pool in args["pools"].items()
        ]
        self.kubeconfig = cluster.kubeconfigs[0].config_file
        self.register_outputs({})


class KapsulePool(pulumi.ComponentResource):
    def __init__(self, name, args):
        super().__init__("by-hand:index:Pool", name)
        create_pool(name, args, args["cluster"], self, args["cluster"]["pools"])
        self.register_outputs({})
