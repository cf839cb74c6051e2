"""The rules of each component."""

from cluster_core.arguments import Args
from cluster_core.pools import POOL_RULES
from cluster_core.rules import RuleSet

from ..plan.pools import all_pools
from . import (
    access,
    addons,
    adoption,
    capacity,
    cluster,
    network,
    nodes,
    overlay,
    pools,
    ranges,
    subnets,
    systems,
    upgrades,
)

_EACH_POOL: RuleSet[Args] = RuleSet(
    POOL_RULES,
    pools.rules,
    nodes.rules,
    systems.rules,
    systems.windows_rules.on(systems.windows_pools),
    upgrades.pool_rules,
    adoption.pool_rules,
)
_POOLS_TOGETHER = RuleSet(ranges.subnet_rules, subnets.rules, capacity.rules)

CLUSTER_RULES: RuleSet[Args] = RuleSet(
    cluster.rules,
    network.rules,
    ranges.rules,
    RuleSet(_POOLS_TOGETHER, capacity.cluster_rules).on(lambda args: [all_pools(args)]),
    _EACH_POOL.on(all_pools),
    pools.cluster_rules,
    access.rules,
    upgrades.rules,
    upgrades.window_rules.on(upgrades.windows),
    addons.rules,
    adoption.rules,
)
NODE_POOL_RULES: RuleSet[Args] = RuleSet(_EACH_POOL, _POOLS_TOGETHER.on(lambda pool: [[pool]]))
OVERLAY_NETWORK_RULES = overlay.rules
