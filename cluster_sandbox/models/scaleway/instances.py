"""Servers, with their addresses, firewalls, volumes and SSH keys."""

from ...cloud import Cloud, Live, Refusal
from ...model import AutoName, Model, changed, guid
from ...wire import UNKNOWN, Properties, at
from .common import Address, Placed, claim_addresses, referred


def _shrinks(old: Properties, new: Properties, path: str) -> list[str]:
    """The provider plans a smaller volume as a new, empty one."""
    before, after = at(old, path), at(new, path)
    return [path] if before and after and (after == UNKNOWN or after < before) else []


class SshKey(Model):
    token = "scaleway:iam/sshKey:SshKey"
    naming = AutoName()

    def replacements(self, old: Properties, new: Properties) -> list[str]:
        return changed(old, new, ["publicKey", "projectId"])

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        if not live.inputs["publicKey"].startswith(("ssh-", "ecdsa-", "sk-")):
            raise Refusal("invalid SSH public key")


class SecurityGroup(Placed):
    token = "scaleway:instance/securityGroup:SecurityGroup"
    held_by = (("Server", "securityGroupId"),)


class Volume(Placed):
    token = "scaleway:block/volume:Volume"
    held_by = (("Server", "additionalVolumeIds"),)

    def replacements(self, old: Properties, new: Properties) -> list[str]:
        return [*super().replacements(old, new), *_shrinks(old, new, "sizeInGb")]

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        if live.inputs["iops"] not in (5000, 15000) or not 1 <= live.inputs.get("sizeInGb", 1) <= 10_000:
            raise Refusal("a block volume has 5000 or 15000 IOPS, and 1 to 10,000 GB")


class Server(Placed):
    token = "scaleway:instance/server:Server"
    replaces = ("image", "rootVolume.volumeType")
    needs = (("instance/ip:Ip", "ipId"), ("SecurityGroup", "securityGroupId"), ("Volume", "additionalVolumeIds"))
    seconds = 0.05

    def check(self, inputs: Properties) -> None:
        if at(inputs, "rootVolume.volumeType") == "b_ssd":
            raise Refusal("b_ssd volumes are not supported anymore")
        if ("image" in inputs) == (at(inputs, "rootVolume.volumeId") is not None):
            raise Refusal("exactly one of image and rootVolume.volumeId must be specified")
        if "ipId" in inputs and "ipIds" in inputs:
            raise Refusal("ipId conflicts with ipIds")

    def replacements(self, old: Properties, new: Properties) -> list[str]:
        size = "rootVolume.sizeInGb"
        resized = changed(old, new, [size]) if at(new, "rootVolume.volumeType") == "l_ssd" else _shrinks(old, new, size)
        retyped = changed(old, new, ["type"]) if new.get("replaceOnTypeChange") else []
        return [*super().replacements(old, new), *resized, *retyped]

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        super().write(cloud, live, old)
        claim_addresses(cloud, live, "ipId")
        ips = referred(cloud, live, "ipId", "instance/ip:Ip")
        live.outputs["publicIps"] = [{"id": ip.id, "address": ip.outputs["address"]} for ip in ips]
        # Only Private Networks give private addresses, and they list the IPv6 one first.
        both = [{"id": guid(live, it), "address": it} for it in ("fd00::2", "172.16.0.2")]
        live.outputs["privateIps"] = both if live.inputs.get("privateNetworks") else []


MODELS = [
    SshKey(),
    Address("scaleway:instance/ip:Ip", "address", ("Server", "ipId")),
    SecurityGroup(),
    Volume(),
    Server(),
]
