"""Stack YAML as people save it gives the same resources as a clean file."""

import pytest

PROGRAM = """
import pulumi
from {package} import {component}

{component}("demo", pulumi.Config().require_object("args"))
"""
FILES = {
    "aks_components.AksCluster": (
        """
    resource_group_name: prod
    kubernetes_version: "1.35"
    network: {mode: overlay, pod_cidr: 10.8.0.0/16}
    system_pool: {vm_size: Standard_D4ds_v5, size: 3, zones: ["1", "2"]}
    pools:
      web:
        vm_size: Standard_D8ds_v5
        os_type: windows
        host_encryption: true
        labels: {tier: "1"}
        taints: [{key: web, effect: NoSchedule}]
""",
        """
    ResourceGroupName: " prod "
    kubernetes-version: '1.35'
    location:
    NETWORK: {Mode: Overlay, podCIDR: 10.8.0.0/16, service_cidr: ""}
    systemPool: {vmSize: standard_d4ds_v5, size: "3", zones: [2, 1], labels: null}
    pools:
      web:
        VM_SIZE: Standard_D8ds_v5
        osType: WINDOWS
        hostEncryption: yes
        maxPods:
        labels: {tier: 1}
        taints: [{Key: web, Value: , Effect: NO_SCHEDULE}]
""",
    ),
    "eks_components.EksCluster": (
        """
    kubernetes_version: "1.35"
    vpc_id: vpc-0123456789abcdef0
    subnet_ids: [subnet-0123456789abcdef0, subnet-0123456789abcdef1]
    ebs_csi: {identity: pod_identity}
    node_groups:
      main: {instance_types: [m7i.large], capacity_type: on_demand, disk: {size_gib: 50}}
""",
        """
    kubernetesVersion: " 1.35"
    vpcId: "vpc-0123456789abcdef0 "
    SUBNET_IDS: [" subnet-0123456789abcdef0", subnet-0123456789abcdef1]
    ebsCsi: {identity: PodIdentity, storageClass: }
    privateAccess: "TRUE"
    tags:
    nodeGroups:
      main: {instanceTypes: [M7I.Large], capacityType: ON_DEMAND, disk: {sizeGiB: 50.0}}
""",
    ),
    "scaleway_components.ScalewayDnsRecords": (
        """
    zone: example.com
    records:
      mail: {name: "", type: MX, data: mx.example.net., priority: 10, ttl: 300}
""",
        """
    Zone: Example.COM.
    projectId:
    records:
      mail: {Name: "@", Type: mx, Data: " MX.example.net", Priority: "10", TTL: "300", externallyManaged: no}
""",
    ),
}


def save(folder, kind, args, *, on_windows=False):
    package, component = kind.split(".")
    (folder / "Pulumi.yaml").write_text("name: demo\nruntime: python\n")
    (folder / "__main__.py").write_text(PROGRAM.format(package=package, component=component))
    form = {"encoding": "utf-8-sig", "newline": "\r\n"} if on_windows else {}
    (folder / "Pulumi.dev.yaml").write_text(f"config:\n  demo:args:{args}", **form)
    return folder


@pytest.mark.parametrize("kind", FILES)
def test_the_resources_are_the_same(sandbox, tmp_path, kind):
    def declared(args, **form):
        return {it.urn: (it.inputs, it.options) for it in sandbox.run(save(tmp_path, kind, args, **form)).resources}

    clean, untidy = FILES[kind]
    assert declared(untidy, on_windows=True) == declared(clean)


def test_the_cli_sees_no_change_and_names_what_is_ambiguous(sandbox_stack, tmp_path):
    kind = "aks_components.AksCluster"
    clean, untidy = FILES[kind]
    stack = sandbox_stack(save(tmp_path, kind, clean))
    stack.up()
    save(tmp_path, kind, untidy, on_windows=True)
    assert stack.preview().steps == []
    save(tmp_path, kind, clean.replace('"1.35"', "1.30"))
    assert "1.30 is the number 1.3" in stack.preview(check=False).text
