"""Add-ons, monitoring and the autoscalers."""

from cluster_core.arguments import Args
from cluster_core.rules import Findings, RuleSet, between, ignored

from ..plan import addons, cluster, pools
from .sources import page

rules: RuleSet[Args] = RuleSet()

_GATEWAY = "https://learn.microsoft.com/azure/application-gateway/tutorial-ingress-controller-add-on-new"
_AUTOSCALER_LIMITS = {"scale_down_utilization_threshold": 1, "max_total_unready_percentage": 100}


@rules.error("aks-cost-analysis", page("cost-analysis"))
def cost_analysis(args: Args) -> Findings:
    """Cost analysis needs a paid tier."""
    if args.addons.cost_analysis and cluster.tier(args) == "free":
        yield args.addons.at("cost_analysis"), "is not offered on the free tier. Set tier to standard."


@rules.error("aks-addon-settings", page("integrations"))
def addon_settings(args: Args) -> Findings:
    """An add-on's settings are within limits, and the add-on is not switched off."""
    chosen, monitoring = args.addons, args.monitoring
    yield from between(chosen, "key_vault_rotation_minutes", 1, 525_600)
    yield from between(chosen, "image_cleaner_interval_hours", 24, 2160)
    groups = [
        (chosen, "key_vault_secrets", ["key_vault_rotation_minutes"]),
        (chosen, "image_cleaner", ["image_cleaner_interval_hours"]),
    ]
    if monitoring:
        yield from between(monitoring, "interval_minutes", 1, 30)
        groups.append((monitoring, "container_insights", ["streams", "interval_minutes", "excluded_namespaces"]))
    for section, name, settings in groups:
        for switch, on in section.each(name):
            if not on:
                advice = f"would be ignored, since {switch} is false. Remove one of the two."
                yield from ignored(section, settings, advice)


@rules.error("aks-application-gateway", _GATEWAY)
def application_gateway(args: Args) -> Findings:
    """An Application Gateway is an existing one, or a new one with either a subnet or a range."""
    if not (gateway := args.addons.application_gateway) or not gateway.enabled:
        return
    if gateway.has("gateway_id"):
        advice = "is for a new gateway, but gateway_id names an existing one. Remove one of the two."
        yield from ignored(gateway, ["name", "subnet_cidr"], advice)
    elif gateway.has("subnet_id") == gateway.has("subnet_cidr"):
        yield gateway.at(), "needs a place for its new gateway. Give one of subnet_id and subnet_cidr, or a gateway_id."


@rules.error("aks-autoscaler-profile", page("cluster-autoscaler"))
def autoscaler_profile(args: Args) -> Findings:
    """The autoscaler's numbers are not negative, and its shares are not above the whole."""
    for name in addons.AUTOSCALER_NUMBERS if args.autoscaler else ():
        yield from between(args.autoscaler, name, 0, _AUTOSCALER_LIMITS.get(name, 2**31 - 1))


@rules.warning("aks-two-autoscalers", page("migrate-from-autoscaler-to-node-auto-provisioning"))
def two_autoscalers(args: Args) -> Findings:
    """Warns when node auto-provisioning runs beside the cluster autoscaler, which is meant for migrations."""
    for pool in pools.all_pools(args) if addons.auto_provisions(args) else ():
        if pool.autoscaling:
            yield (
                pool.at("autoscaling"),
                "runs beside node_auto_provisioning. Give the pool a size once you have moved.",
            )
