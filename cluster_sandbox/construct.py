"""Runs a simulated packaged component, which registers its children with the resource monitor as a program would."""

from collections.abc import Callable, Mapping, Sequence

from pulumi.runtime.proto.resource_pb2 import RegisterResourceRequest, RegisterResourceResponse

from . import sdk
from .cloud import Refusal
from .model import Child, Construction, Package
from .wire import Properties, decode, encode, reveal


def construct(
    package: Package,
    component: RegisterResourceRequest,
    inputs: Properties,
    providers: Mapping[str, str],
    send: Callable[[RegisterResourceRequest], RegisterResourceResponse],
) -> tuple[str, Properties]:
    """Register `component` and its children through `send`. Returns its URN and its outputs."""
    if component.type not in package.components:
        raise Refusal(f"the sandbox does not simulate the component {component.type}")
    if faults := sdk.faults(component.type, reveal(inputs)):
        raise Refusal(f"{component.type} {component.name}: {'; '.join(faults)}")
    urn = send(component).urn

    def register(
        token: str,
        name: str,
        inputs: Properties,
        *,
        parent: Child | None = None,
        after: Sequence[Child] = (),
        custom: bool = True,
        ignore_changes: Sequence[str] = (),
    ) -> Child:
        response = send(
            RegisterResourceRequest(
                type=token,
                name=name,
                object=encode({key: value for key, value in inputs.items() if value is not None}),
                parent=parent.urn if parent else urn,
                custom=custom,
                provider=providers.get(token.partition(":")[0], "") if custom else "",
                dependencies=[*component.dependencies, *(child.urn for child in after)],
                protect=component.protect,
                ignoreChanges=ignore_changes,
                acceptSecrets=True,
                supportsPartialValues=True,
            )
        )
        return Child(response.urn, response.id, decode(response.object))

    return urn, package.components[component.type](Construction(component.name, inputs, frozenset(providers), register))
