"""A cluster's names, access, upgrades and add-ons."""

import pytest

from aks_components import AksCluster, AksNodePool, AksOverlayNetwork
from tests.aks.bases import (
    CLUSTER,
    GUID,
    IDENTITY,
    KEY,
    NETWORK,
    PASSWORD,
    POOL,
    REGISTRY,
    VAULT,
    WORKSPACE,
    net,
    scaling,
    subnet,
    system,
    web,
    zone,
)
from tests.support import Case, cases

PRIVATE = {"private_cluster": True}
ZONED = {**PRIVATE, "private_dns_zone_id": zone()}
OWN = net(subnet_id=subnet("nodes"))
UNMANAGED = {"manage_role_assignments": False}
OFFICE = {"authorized_ip_ranges": ["198.51.100.7"]}


def windows(name="azureuser", password=PASSWORD):
    return {"windows": {"admin_username": name, "admin_password": password}}


def upgrades(**settings):
    return {"upgrades": settings}


def window(**settings):
    return upgrades(window={"start_time": "2:00", **settings})


def ranges(count):
    return {"authorized_ip_ranges": [f"198.51.100.{it}" for it in range(count)]}


CASES = cases(
    AksCluster,
    CLUSTER,
    Case("aks-cluster-name", "name", {"name": "prod.eu"}, {"name": "Prod_eu-1"}),
    Case("aks-cluster-name", "dns_prefix", {"dns_prefix": "prod_eu"}, {"dns_prefix": "p" * 54}),
    Case("aks-reserved-word", "name", {"name": "windows-prod"}, {"name": "win-prod"}),
    Case(
        "aks-node-resource-group",
        "node_resource_group",
        {"node_resource_group": "n" * 81},
        {"node_resource_group": "n" * 80},
    ),
    Case(
        "aks-node-resource-group",
        "node_resource_group",
        {"node_resource_group": "RG"},
        {"node_resource_group": "rg-nodes"},
    ),
    Case(
        "aks-long-term-support",
        "tier",
        {"support_plan": "long_term", "tier": "standard"},
        {"support_plan": "long_term"},
    ),
    Case("aks-resource-id", "registry_ids[0]", {"registry_ids": [VAULT]}, {"registry_ids": [REGISTRY]}),
    Case("aks-private-settings-unused", "private_dns_zone_id", {"private_dns_zone_id": zone()}, ZONED),
    Case(
        "aks-private-dns-zone",
        "private_dns_zone_id",
        {**PRIVATE, "private_dns_zone_id": zone("example.com")},
        {**PRIVATE, "private_dns_zone_id": zone("a.private.westeurope.azmk8s.io")},
    ),
    Case(
        "aks-private-dns-zone",
        "private_dns_zone_id",
        {**PRIVATE, "private_dns_zone_id": "mine"},
        {**PRIVATE, "private_dns_zone_id": "System"},
    ),
    Case(
        "aks-private-dns-region",
        "private_dns_zone_id",
        {**ZONED, "location": "eastus"},
        {**ZONED, "location": "West Europe"},
    ),
    Case(
        "aks-private-dns-name",
        "private_dns_subdomain",
        {**PRIVATE, "private_dns_subdomain": "api"},
        {**ZONED, "private_dns_subdomain": "api"},
    ),
    Case("aks-authorized-ranges", "authorized_ip_ranges", PRIVATE | OFFICE, PRIVATE | ranges(0)),
    Case(
        "aks-authorized-ranges",
        "authorized_ip_ranges",
        ranges(201),
        ranges(201) | {"api_server_vnet_integration": True},
    ),
    Case(
        "aks-authorized-ranges-public-nodes",
        "pools.web.node_public_ip",
        OFFICE | web(node_public_ip=True),
        OFFICE | web(),
    ),
    Case(
        "aks-api-server-subnet",
        "api_server_subnet_id",
        {**OWN, "api_server_subnet_id": subnet("nodes")},
        {**OWN, "api_server_subnet_id": subnet("api")},
    ),
    Case(
        "aks-api-server-subnet",
        "api_server_subnet_id",
        {**OWN, "api_server_vnet_integration": True},
        {"api_server_vnet_integration": True},
    ),
    Case("aks-local-accounts", "local_accounts", {"local_accounts": False}, {"local_accounts": False, "entra_id": {}}),
    Case(
        "aks-workload-identity",
        "workload_identity",
        {"workload_identity": True, "oidc_issuer": False},
        {"oidc_issuer": False},
    ),
    Case(
        "aks-object-id",
        "entra_id.admin_group_ids[0]",
        {"entra_id": {"admin_group_ids": ["admins"]}},
        {"entra_id": {"admin_group_ids": [GUID]}},
    ),
    Case("aks-grants-unused", "registry_ids", {**UNMANAGED, "registry_ids": [REGISTRY]}, UNMANAGED | OWN),
    Case(
        "aks-identity-without-roles",
        "private_dns_zone_id",
        UNMANAGED | ZONED,
        UNMANAGED | ZONED | {"identity_id": IDENTITY},
    ),
    Case(
        "aks-kms-vault", "kms.key_vault_id", {"kms": {"key_id": KEY}}, {"kms": {"key_id": KEY}, "identity_id": IDENTITY}
    ),
    Case(
        "aks-kms-key",
        "kms.key_id",
        {"kms": {"key_id": KEY[:-2], "key_vault_id": VAULT}},
        {"kms": {"key_id": KEY, "key_vault_id": VAULT}},
    ),
    Case("aks-windows-username", "windows.admin_username", windows("Administrator"), windows("admin3")),
    Case("aks-windows-username", "windows.admin_username", windows("ops@example"), windows("ops.team")),
    Case(
        "aks-windows-password",
        "windows.admin_password",
        windows(password="Example-12345"),
        windows(password="Example-123456"),
    ),
    Case(
        "aks-windows-password",
        "windows.admin_password",
        windows(password="example123456789"),
        windows(password="example-12345678"),
    ),
    Case(
        "aks-linux-admin",
        "linux.ssh_public_key",
        {"linux": {"ssh_public_key": "id_rsa.pub"}},
        {"linux": {"ssh_public_key": "ssh-rsa AAAA\n"}},
    ),
    Case("aks-http-proxy", "http_proxy", {"http_proxy": {}}, {"http_proxy": {"https_url": "http://proxy.example.com"}}),
    Case(
        "aks-system-pool-version",
        "system_pool.kubernetes_version",
        system(kubernetes_version="1.34"),
        system(kubernetes_version="1.35"),
    ),
    Case(
        "aks-version-support",
        "kubernetes_version",
        {"kubernetes_version": "1.33"},
        {"kubernetes_version": "1.33", "support_plan": "long_term"},
    ),
    Case(
        "aks-channel-version",
        "kubernetes_version",
        upgrades(channel="stable"),
        upgrades(channel="stable") | {"kubernetes_version": None},
    ),
    Case(
        "aks-channel-version",
        "pools.web.kubernetes_version",
        upgrades(channel="patch") | web(kubernetes_version="1.35.1"),
        upgrades(channel="patch"),
    ),
    Case(
        "aks-node-image-channel",
        "upgrades.node_os_channel",
        upgrades(channel="node-image", node_os_channel="none"),
        upgrades(channel="node-image"),
    ),
    Case("aks-maintenance-schedule", "upgrades.window.day", window(week="last"), window(week="last", day="Sunday")),
    Case("aks-maintenance-limits", "upgrades.window.interval", window(day="sunday", interval=5), window(interval=5)),
    Case(
        "aks-cost-analysis",
        "addons.cost_analysis",
        {"addons": {"cost_analysis": True}, "tier": "free"},
        {"addons": {"cost_analysis": True}},
    ),
    Case(
        "aks-addon-settings",
        "monitoring.streams",
        {"monitoring": {"workspace_id": WORKSPACE, "container_insights": False, "streams": ["a"]}},
        {"addons": {"key_vault_rotation_minutes": 2}},
    ),
    Case(
        "aks-application-gateway",
        "addons.application_gateway",
        {"addons": {"application_gateway": {}}},
        {"addons": {"application_gateway": {"subnet_cidr": "10.225.0.0/24"}}},
    ),
    Case(
        "aks-maintenance-limits",
        "upgrades.window.blackouts[0].end",
        window(blackouts=[{"start": "2027-01-02", "end": "2027-01-01"}]),
        window(blackouts=[{"start": "2027-01-01 00:00:00 +0000 UTC", "end": "2027-01-01"}]),
    ),
    Case(
        "aks-autoscaler-profile",
        "autoscaler.scale_down_utilization_threshold",
        {"autoscaler": {"scale_down_utilization_threshold": 50}},
        {"autoscaler": {"scale_down_utilization_threshold": 0.5}},
    ),
    Case(
        "aks-two-autoscalers",
        "pools.web.autoscaling",
        web(**scaling(1, 3)) | {"node_auto_provisioning": {}},
        web() | {"node_auto_provisioning": {}},
    ),
)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_rule(case):
    case.verify()


def test_the_defaults_raise_nothing():
    assert AksCluster.check(CLUSTER | web()) == AksNodePool.check(POOL) == AksOverlayNetwork.check(NETWORK) == []
