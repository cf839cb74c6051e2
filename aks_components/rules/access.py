"""Identities, accounts, and access to the API server."""

import re
from contextlib import suppress

from cluster_core.addresses import network
from cluster_core.arguments import Args, Unreadable
from cluster_core.problems import quoted
from cluster_core.rules import Findings, RuleSet, given, ignored

from ..plan import access, pools
from ..plan.words import normal_id, resource_id
from .forms import wrong_ids
from .sources import page

rules: RuleSet[Args] = RuleSet()

_PRIVATE = page("private-clusters")
_AUTHORIZED = page("api-server-authorized-ip-ranges")
_INTEGRATION = page("api-server-vnet-integration")
_IDENTITY = page("managed-identity-overview")
_KMS = page("use-kms-etcd-encryption")
_WINDOWS_ADMIN = page("learn/quick-windows-container-deploy-cli")
_ZONE = re.compile(
    r"(?:[a-z0-9-]{1,32}\.)?private(?:link)?\.([a-z0-9]+)\.(azmk8s\.io|[a-z0-9.]+\.(?:azk8s\.cn|azure\.us))", re.I
)
_GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_BANNED_ADMINS = re.compile(
    "1|123|a|actuser|adm|admin[12]?|administrator|aspnet|backup|console|david|guest|john|owner|root|server|sql"
    "|support(_388945a0)?|sys|test[123]?|user[1-5]?",
    re.I,
)


@rules.error("aks-private-settings-unused", _PRIVATE)
def private_settings_unused(args: Args) -> Findings:
    """Private DNS settings come with a private cluster."""
    if not args.private_cluster:
        names = ["private_dns_zone_id", "private_dns_subdomain", "private_cluster_public_fqdn"]
        yield from ignored(args, names, "has no use on a public cluster. Set private_cluster to true, or remove it.")


@rules.error("aks-private-dns-zone", _PRIVATE, id_shape=True)
def private_dns_zone(args: Args) -> Findings:
    """A private DNS zone of your own has a name that AKS accepts."""
    if zone := access.own_dns_zone(args):
        wrong = list(wrong_ids(args, "private_dns_zone_id", "Microsoft.Network/privateDnsZones"))
        yield from wrong
        if not wrong and not _ZONE.fullmatch(name := zone.rstrip("/").rpartition("/")[2]):
            yield (
                args.at("private_dns_zone_id"),
                (
                    f"the zone {quoted(name)} cannot serve AKS. Name it privatelink.<region>.azmk8s.io, or with VNet "
                    "integration private.<region>.azmk8s.io, after at most one label of up to 32 characters."
                ),
            )


@rules.warning("aks-private-dns-region", _PRIVATE)
def private_dns_region(args: Args) -> Findings:
    """Warns when a private DNS zone is named for another region than the cluster's."""
    match = _ZONE.fullmatch((access.own_dns_zone(args) or "").rpartition("/")[2])
    if match and args.location and match[1].lower() != (region := args.location.lower().replace(" ", "")):
        yield args.at("private_dns_zone_id"), f"is a zone for {match[1]}. Use one for {quoted(region)}."


@rules.error("aks-private-dns-name", _PRIVATE)
def private_dns_name(args: Args) -> Findings:
    """A subdomain needs a zone of your own and replaces the DNS prefix, and with no zone the name is public."""
    if not args.private_cluster:
        return
    if args.has("private_dns_subdomain"):
        if args.has("dns_prefix"):
            yield args.at("private_dns_subdomain"), "is given beside dns_prefix. Keep one of the two."
        if not access.own_dns_zone(args):
            yield args.at("private_dns_subdomain"), "needs a zone of your own. Give its id as private_dns_zone_id."
    if args.private_cluster_public_fqdn is False and access.private_dns_zone(args) == "none":
        yield (
            args.at("private_cluster_public_fqdn"),
            "is false with no private zone, so no name would resolve. Remove it.",
        )


@rules.error("aks-authorized-ranges", _AUTHORIZED)
def authorized_ranges(args: Args) -> Findings:
    """Authorized ranges are for a public cluster, and number at most 200, or 2,000 with VNet integration."""
    for path in given(args, "authorized_ip_ranges"):
        limit = 2000 if access.has_vnet_integration(args) else 200
        if args.private_cluster:
            yield path, "has no use on a private cluster. Remove it, or set private_cluster to false."
        elif (count := len(args.outline("authorized_ip_ranges"))) > limit:
            yield path, f"has {count:,} ranges. Merge them into at most {limit:,}."


@rules.warning("aks-authorized-ranges-public-nodes", _AUTHORIZED)
def authorized_ranges_public_nodes(args: Args) -> Findings:
    """Warns of public node addresses beside authorized ranges, which must then include them."""
    if any(given(args, "authorized_ip_ranges")):
        for pool in pools.all_pools(args):
            if pools.node_public_ip(pool) and not pool.has("node_public_ip_prefix_id"):
                advice = "Take their addresses from a prefix, and authorize that."
                yield pool.at("node_public_ip"), f"may shut these nodes out of authorized_ip_ranges. {advice}"


@rules.error("aks-api-server-subnet", _INTEGRATION)
def api_server_subnet(args: Args) -> Findings:
    """With VNet integration in your own network, the API server has a subnet to itself, of /28 or larger."""
    path = args.at("api_server_subnet_id")
    for cidr_path, cidr in args.each("api_server_subnet_cidr"):
        if network(cidr).prefixlen > 28:
            yield cidr_path, f"{cidr} is too small for the API server. Use a /28 or larger."
    if not args.has("api_server_subnet_id"):
        if args.api_server_vnet_integration and pools.has_subnet(args.system_pool):
            yield path, "is missing, but VNet integration in a network of your own needs it. Give a delegated subnet."
    elif args.api_server_vnet_integration is False:
        yield path, "would be ignored, since api_server_vnet_integration is false. Remove one of the two."
    elif not pools.has_subnet(args.system_pool):
        yield path, "needs the nodes to be in the same virtual network. Give network.subnet_id too."
    else:
        for section in (args.network, *pools.all_pools(args)):
            for other, subnet in section.each("subnet_id", "pod_subnet_id"):
                if normal_id(subnet) == normal_id(args.api_server_subnet_id):
                    yield path, f"is also {other}. Give the API server a subnet of its own."


@rules.error("aks-local-accounts", page("manage-local-accounts-managed-azure-ad"))
def local_accounts(args: Args) -> Findings:
    """Switching off local accounts needs Entra ID, which needs Kubernetes RBAC."""
    if args.entra_id and not args.kubernetes_rbac:
        yield args.at("kubernetes_rbac"), "is false, but entra_id needs it. Leave it out."
    if not args.entra_id and args.local_accounts is False:
        yield args.at("local_accounts"), "is false with no entra_id, so nobody could sign in. Give entra_id."


@rules.error("aks-workload-identity", page("workload-identity-deploy-cluster"))
def workload_identity(args: Args) -> Findings:
    """Workload identity needs the OIDC issuer."""
    if args.workload_identity and not args.oidc_issuer:
        yield args.at("workload_identity"), "needs the OIDC issuer, but oidc_issuer is false. Remove one of the two."


@rules.error("aks-object-id", page("enable-authentication-microsoft-entra-id"), id_shape=True)
def object_id(args: Args) -> Findings:
    """The ids of tenants, groups and principals are GUIDs."""
    found = list(args.each("identity_principal_id"))
    found += args.entra_id.each("admin_group_ids", "tenant_id") if args.entra_id else ()
    found += args.kubelet_identity.each("client_id", "principal_id") if args.kubelet_identity else ()
    for path, text in found:
        if not _GUID.fullmatch(text):
            yield path, f"{quoted(text)} is not a GUID. Use the id, not the name."


@rules.error("aks-grants-unused", _IDENTITY)
def grants_unused(args: Args) -> Findings:
    """Arguments that serve only role assignments come with what they need."""
    if not args.manage_role_assignments:
        advice = "would be ignored, since manage_role_assignments is false. Remove one of the two."
        yield from ignored(args, ["registry_ids", "network_contributor_scopes"], advice)
    if args.has("identity_principal_id") and not args.has("identity_id"):
        yield args.at("identity_principal_id"), "describes identity_id, which is missing. Give both or neither."


@rules.warning("aks-identity-without-roles", _IDENTITY)
def identity_without_roles(args: Args) -> Findings:
    """Warns when a new identity needs a role from the start, and nothing grants it."""
    if not (args.manage_role_assignments or args.has("identity_id")):
        needs = list(given(args, "kms", "kubelet_identity"))
        with suppress(Unreadable):
            needs += [args.at("private_dns_zone_id")] if access.own_dns_zone(args) else []
        for path in needs:
            advice = "Give an identity_id that holds it, or leave manage_role_assignments true."
            yield path, f"needs a role that the cluster's new identity will lack. {advice}"


@rules.error("aks-kms-vault", _KMS)
def kms_vault(args: Args) -> Findings:
    """The vault is named if it is private, or if the cluster's new identity must be granted its key."""
    if (kms := args.kms) and kms.enabled and not kms.has("key_vault_id"):
        if kms.private:
            yield kms.at("key_vault_id"), "is missing, but a private vault needs it. Give the vault's resource id."
        elif not args.has("identity_id"):
            advice = "Give it, or an identity_id that may use the key."
            yield kms.at("key_vault_id"), f"is missing, so the cluster's identity cannot be granted the key. {advice}"


@rules.error("aks-kms-key", _KMS, id_shape=True)
def kms_key(args: Args) -> Findings:
    """The key is given by its URL, with a version."""
    if args.kms and not re.fullmatch("https://[^/]+/keys/[^/]+/[^/]+/?", key := args.kms.key_id, re.I):
        hint = "its resource id" if resource_id(key) else "not the URL of a key's version"
        yield args.kms.at("key_id"), f"{quoted(key)} is {hint}. Use https://<vault's host>/keys/<name>/<version>."


@rules.error("aks-windows-username", _WINDOWS_ADMIN)
def windows_username(args: Args) -> Findings:
    """The Windows administrator's name is one that Azure allows."""
    for path, name in args.windows.each("admin_username") if args.windows else ():
        if _BANNED_ADMINS.fullmatch(name):
            yield path, f"{quoted(name)} is a name that Azure forbids. Use another, such as azureuser."
        elif len(name) > 20 or re.search(r'[\\/"\[\]:|<>+=;,?*@]|\.$', name):
            banned = r'\ / " [ ] : | < > + = ; , ? * @'
            yield path, f"{quoted(name)} is not valid. Use at most 20 characters, no final dot and none of {banned}"


@rules.error("aks-windows-password", _WINDOWS_ADMIN, discreet=True)
def windows_password(args: Args) -> Findings:
    """The Windows administrator's password has 14 to 123 characters, of three kinds or more."""
    for path, password in args.windows.each("admin_password") if args.windows else ():
        kinds = sum(bool(re.search(kind, password)) for kind in ("[a-z]", "[A-Z]", "[0-9]", "[^a-zA-Z0-9]"))
        if not 14 <= len(password) <= 123:
            yield path, "has a length that Azure refuses. Use 14 to 123 characters."
        elif kinds < 3:
            yield path, "is too simple. Use three of these: lower case, upper case, digits and other characters."


@rules.error("aks-linux-admin", page("ssh"), discreet=True)
def linux_admin(args: Args) -> Findings:
    """The Linux administrator has a valid name and a public key."""
    if linux := args.linux:
        for path, name in linux.each("admin_username"):
            if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]{0,31}", name):
                yield path, "is not valid. Use at most 32 letters, digits, '-' or '_', with a letter first."
        if not re.match(r"\s*(ssh|ecdsa)-\S+ \S", linux.ssh_public_key):
            yield linux.at("ssh_public_key"), "is not a public key. Use the text of the .pub file: ssh-rsa AAAA..."


@rules.error("aks-http-proxy", page("http-proxy"), discreet=True)
def http_proxy(args: Args) -> Findings:
    """A proxy has an address for HTTP or HTTPS, which is a URL."""
    if proxy := args.http_proxy:
        for path, url in proxy.each("http_url", "https_url"):
            if not re.match("https?://.", url, re.I):
                yield path, "is not a URL. Use one such as http://proxy.example.com:3128/."
        if not (proxy.has("http_url") or proxy.has("https_url")):
            yield proxy.at(), "has no address. Give http_url, https_url or both."
