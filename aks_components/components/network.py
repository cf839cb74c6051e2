"""A cluster's network profile."""

from typing import Any

from cluster_core.arguments import Args, derive

from ..plan import network
from ..plan.words import present


def network_profile(net: Args) -> dict[str, Any] | None:
    pods, services = derive(network.pod_cidr, net), net.send("service_cidr")
    pod_ranges, service_ranges = [pods], [services]
    if network.is_dual_stack(net):
        pod_ranges.append(derive(network.pod_cidr_ipv6, net))
        service_ranges.append(derive(network.service_cidr_ipv6, net))
    return present(
        **network.choices(net),
        pod_cidr=pods,
        pod_cidrs=None if pods is None else pod_ranges,
        service_cidr=services,
        service_cidrs=service_ranges,
        dns_service_ip=derive(network.dns_service_ip, net),
        load_balancer_profile=net.load_balancer and _load_balancer_profile(net, net.load_balancer),
    )


def _load_balancer_profile(net: Args, balancer: Args) -> dict[str, Any] | None:
    return present(
        managed_outbound_ips=network.managed_outbound_ips(net),
        outbound_ips=present(public_ips=derive(network.references, balancer, "outbound_ip_ids")),
        outbound_ip_prefixes=present(public_ip_prefixes=derive(network.references, balancer, "outbound_ip_prefix_ids")),
        allocated_outbound_ports=balancer.allocated_outbound_ports,
        idle_timeout_in_minutes=balancer.idle_timeout_minutes,
    )
