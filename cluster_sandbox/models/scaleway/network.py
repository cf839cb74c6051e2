"""Private Networks and Public Gateways."""

from ...cloud import Cloud, Live
from ...wire import Properties, at
from .common import Address, Placed, claim_addresses, referring


class PrivateNetwork(Placed):
    token = "scaleway:network/privateNetwork:PrivateNetwork"
    scope = "region"
    replaces = ("vpcId", "ipv4Subnet.subnet")
    held_by = (("Cluster", "privateNetworkId"), ("GatewayNetwork", "privateNetworkId"))

    def state(self, cloud: Cloud, live: Live) -> Properties:
        return {"ipv4Subnet": {"subnet": f"172.16.{int(live.seed[:2], 16) & 252}.0/22"}, **super().state(cloud, live)}


class PublicGateway(Placed):
    token = "scaleway:network/publicGateway:PublicGateway"
    needs = (("PublicGatewayIp", "ipId"),)
    held_by = (("GatewayNetwork", "gatewayId"),)

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        super().write(cloud, live, old)
        claim_addresses(cloud, live, "ipId")


class GatewayNetwork(Placed):
    token = "scaleway:network/gatewayNetwork:GatewayNetwork"
    naming = None
    replaces = ("gatewayId", "privateNetworkId")
    needs = (("PublicGateway", "gatewayId"), ("PrivateNetwork", "privateNetworkId"))
    seconds = 0.2


def has_way_out(cloud: Cloud, network_id: str) -> bool:
    """Whether a finished gateway gives the network NAT and a default route."""
    return any(
        cloud.is_ready(it)
        and it.inputs.get("enableMasquerade", True)
        and any(at(it.inputs, "ipamConfigs.pushDefaultRoute") or ())
        for it in referring(cloud, "GatewayNetwork", "privateNetworkId", [network_id])
    )


MODELS = [
    PrivateNetwork(),
    Address("scaleway:network/publicGatewayIp:PublicGatewayIp", "address", ("PublicGateway", "ipId")),
    PublicGateway(),
    GatewayNetwork(),
]
