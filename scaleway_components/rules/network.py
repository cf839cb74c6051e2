"""Rules about a Kapsule cluster's network, its ranges and who may reach it."""

import itertools

from cluster_core.addresses import network, overlapping, prefix_holding
from cluster_core.arguments import Args
from cluster_core.pools import max_size, total
from cluster_core.problems import quoted
from cluster_core.rules import Findings, RuleSet

from ..plan import cluster as plan
from ..plan.catalogue import place_of, region_of
from .catalogue import Field, id_rules, place_rules
from .pools import PRIVATE_NETWORKS, zone_outside
from .sources import DOCS, SERVICES

_PROVIDER_CLUSTER = f"{SERVICES}/k8s/cluster.go"
_ALLOWED_IPS = f"{DOCS}/kubernetes/security/manage-allowed-ips.mdx"

_IDS = ("private_network_id", "vpc_id")
_RESERVED_ADDRESSES = 4

rules: RuleSet[Args] = RuleSet(
    id_rules.on(lambda args: [Field(args, name) for name in _IDS]),
    place_rules.on(lambda args: [Field(args.public_gateway, "zone")] if args.public_gateway else []),
)


@rules.error("kapsule-kosmos-network", _PROVIDER_CLUSTER)
def kosmos_network(args: Args) -> Findings:
    """A Kosmos cluster has no Private Network, nor anything that needs one."""
    if plan.is_kosmos(args):
        paths = [args.at(name) for name in (*_IDS, "private_network_cidr", "public_gateway") if args.has(name)]
        paths += [pool.at("public_ip_disabled") for pool in args.pools.values() if pool.public_ip_disabled]
        for path in paths:
            yield path, "needs a Private Network, which Kosmos cannot have. Remove it, or use the type kapsule."


@rules.error("kapsule-vpc-of-borrowed-network", PRIVATE_NETWORKS)
def vpc_of_borrowed_network(args: Args) -> Findings:
    """A VPC is given only for a network that the component creates."""
    if args.has("vpc_id") and args.has("private_network_id"):
        yield args.at("vpc_id"), "would be ignored, since private_network_id is already in a VPC. Keep one."


@rules.error("kapsule-network-region", PRIVATE_NETWORKS)
def network_region(args: Args) -> Findings:
    """The network, its VPC and its gateway are in the cluster's region."""
    for path, resource_id in args.each(*_IDS):
        place = place_of(resource_id)
        if place and region_of(place) != args.region:
            yield path, f"is in {place}, but the cluster is in {quoted(args.region)}. Use one region for both."
    if args.public_gateway and args.public_gateway.zone:
        yield from zone_outside(args.public_gateway, args.region)


@rules.error("kapsule-range-overlap", _PROVIDER_CLUSTER)
def range_overlap(args: Args) -> Findings:
    """The ranges of the pods, the services and the Private Network are apart."""
    readable = [name for name in ("pod_cidr", "service_cidr", "private_network_cidr") if any(args.each(name))]
    names = sorted(readable, key=args.has, reverse=True)  # Blame what was written before a default.
    for (path, cidr), (other_path, other) in itertools.combinations(args.each(*names), 2):
        if overlapping(cidr, [other]):
            yield path, f"{cidr} overlaps {other_path}, which is {other}. Move one of them."


@rules.error("kapsule-service-dns-ip", _PROVIDER_CLUSTER)
def service_dns_ip(args: Args) -> Findings:
    """The cluster DNS address is inside the services' range."""
    if not args.has("service_dns_ip"):
        if network(args.service_cidr).num_addresses <= 10:
            yield args.at("service_cidr"), f"{args.service_cidr} has no tenth address for DNS. Use a larger range."
    elif not overlapping(args.service_cidr, [args.service_dns_ip]):
        yield args.at("service_dns_ip"), f"{args.service_dns_ip} is outside {args.service_cidr}. Use an address in it."


@rules.warning("kapsule-network-size", f"{DOCS}/vpc/how-to/create-private-network.mdx")
def network_size(args: Args) -> Findings:
    """A Private Network is a /20 to a /28, with room for all the nodes."""
    for path, cidr in args.each("private_network_cidr"):
        nodes = total(args.pools.values(), max_size)
        needed = prefix_holding(nodes + _RESERVED_ADDRESSES)
        if not 20 <= network(cidr).prefixlen <= 28:
            yield path, f"Scaleway may refuse {cidr}. Use a /20 to a /28."
        elif network(cidr).prefixlen > needed:
            yield (
                path,
                f"{cidr} is too small for the {nodes:,} nodes that the pools can have. Use a /{needed} or larger.",
            )


@rules.warning("kapsule-borrowed-network-gateway", PRIVATE_NETWORKS)
def borrowed_network_gateway(args: Args) -> Findings:
    """Nodes without public addresses have a Public Gateway on the network that was given."""
    if args.has("private_network_id") and not args.has("public_gateway"):
        for pool in args.pools.values():
            if pool.public_ip_disabled:
                yield (
                    pool.at("public_ip_disabled"),
                    "these nodes cannot join without a Public Gateway that pushes a default route. "
                    "Add public_gateway, or skip this rule if the network has one.",
                )


@rules.error("kapsule-allow-list-missing", _ALLOWED_IPS)
def allow_list_missing(args: Args) -> Findings:
    """Scaleway's ranges are admitted or refused only as part of an allow-list."""
    if args.has("api_access_from_scaleway") and not args.has("api_access_cidrs"):
        yield (
            args.at("api_access_from_scaleway"),
            "would be ignored, since all sources are allowed. Add api_access_cidrs.",
        )


@rules.warning("kapsule-kosmos-allow-list", _ALLOWED_IPS)
def kosmos_allow_list(args: Args) -> Findings:
    """A Kosmos cluster's allow-list admits Scaleway's ranges."""
    if plan.is_kosmos(args) and args.has("api_access_cidrs") and not plan.admits_scaleway(args):
        yield args.at("api_access_from_scaleway"), "Kosmos malfunctions without Scaleway's ranges. Leave this out."
