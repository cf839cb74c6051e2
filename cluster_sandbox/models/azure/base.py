"""What all resources of Azure Resource Manager have in common."""

from collections.abc import Sequence

from ...cloud import Cloud, Live, Refusal
from ...model import AutoName, Model
from ...wire import Properties

SUBSCRIPTION = "00000000-0000-0000-0000-000000000001"
TENANT = "00000000-0000-0000-0000-000000000002"


def group_id(config: Properties, group: object) -> str:
    return f"/subscriptions/{config.get('subscriptionId', SUBSCRIPTION)}/resourceGroups/{group}"


def same(one: object, other: object) -> bool:
    """Azure compares ids and names without regard to case."""
    return str(one).lower() == str(other).lower()


def by_id(cloud: Cloud, kind: str, resource_id: object) -> Live | None:
    return next((live for live in cloud.find(kind) if same(live.id, resource_id)), None)


def require_ready(cloud: Cloud, kind: str, resource_id: object) -> Live | None:
    """Refuse to build on what is unfinished. What the sandbox has never seen is assumed to exist."""
    live = by_id(cloud, kind, resource_id)
    if live and not cloud.is_ready(live):
        raise Refusal(f"ReferencedResourceNotProvisioned: {resource_id} is not ready")
    return live


def automatic(name_property: str) -> AutoName:
    return AutoName(name_property, separator="", digits=8)


class Resource(Model):
    """A resource in a resource group."""

    naming: AutoName
    path = ""
    """Its id below the provider's, up to its name, with input names in braces."""
    replaces: Sequence[str] = ("resourceGroupName", "location")

    def identify(self, live: Live) -> str:
        group = group_id(live.config, live.inputs.get("resourceGroupName"))
        return f"{group}/providers/{self.path.format_map(live.inputs)}/{live.inputs[self.naming.property]}"

    def state(self, cloud: Cloud, live: Live) -> Properties:
        public = {key: value for key, value in live.outputs.items() if not key.startswith("_")}
        return {"name": live.inputs[self.naming.property], **public, **live.inputs}


class ResourceGroup(Resource):
    token = "azure-native:resources:ResourceGroup"
    naming = automatic("resourceGroupName")

    def identify(self, live: Live) -> str:
        return group_id(live.config, live.inputs["resourceGroupName"])

    def write(self, cloud: Cloud, live: Live, old: Live | None) -> None:
        live.outputs["location"] = live.inputs.get("location") or live.config.get("location")
        if not live.outputs["location"]:
            raise Refusal("LocationRequired: give the resource group a location, or set azure-native:location")


class Registry(Resource):
    token = "azure-native:containerregistry:Registry"
    naming = automatic("registryName")
    path = "Microsoft.ContainerRegistry/registries"


class Workspace(Resource):
    token = "azure-native:operationalinsights:Workspace"
    naming = automatic("workspaceName")
    path = "Microsoft.OperationalInsights/workspaces"


class DataCollectionRule(Resource):
    token = "azure-native:monitor:DataCollectionRule"
    naming = automatic("dataCollectionRuleName")
    path = "Microsoft.Insights/dataCollectionRules"
