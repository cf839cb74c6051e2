import base64
import email
import json
import tomllib

import pulumi
import pytest

from eks_components import EksCluster, EksNodeGroup
from tests.eks.bases import AMI, GROUP, KEY, POLICY_ARN, ROLE_ARN, SUBNETS, deploy

SCRIPT = "#!/bin/bash\necho 'héllo'\n"
MIME = 'MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="B"\n\n--B\nContent-Type: text/x-shellscript\n\n' + (
    f"{SCRIPT}\n--B--\n"
)
NODE_CONFIG = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: {}\n"


def user_data(deployment):
    template = deployment.one("LaunchTemplate")
    assert template.secrets == {"userData"}
    return base64.b64decode(template.inputs["userData"]).decode()


def parts(text):
    message = email.message_from_bytes(text.encode())
    return [(it.get_content_type(), it.get_payload(decode=True).decode()) for it in message.get_payload()]


def test_the_defaults_that_live_stacks_depend_on(sandbox):
    deployment = deploy(sandbox, EksNodeGroup)
    template, group = deployment.one("LaunchTemplate", "demo"), deployment.one("NodeGroup", "demo")
    volume = {"deleteOnTermination": "true", "encrypted": "true", "volumeSize": 20, "volumeType": "gp3"}
    assert template.inputs == {
        "blockDeviceMappings": [{"deviceName": "/dev/xvda", "ebs": volume}],
        "metadataOptions": {"httpEndpoint": "enabled", "httpPutResponseHopLimit": 1, "httpTokens": "required"},
        "updateDefaultVersion": True,
    }
    assert group.inputs == {
        "clusterName": "prod",
        "version": "1.35",
        "amiType": "AL2023_x86_64_STANDARD",
        "capacityType": "ON_DEMAND",
        "instanceTypes": ["m7i.large"],
        "launchTemplate": {"id": template.id, "version": "1"},
        "nodeRoleArn": deployment.one("Role", "demo-nodes").outputs["arn"],
        "scalingConfig": {"minSize": 2, "desiredSize": 2, "maxSize": 2},
        "subnetIds": SUBNETS,
        "updateConfig": {"maxUnavailable": 1},
    }
    assert group.options == {"delete_before_replace": False}


def test_a_long_name_is_shortened_the_same_way_forever(sandbox):
    deployment = deploy(sandbox, EksNodeGroup, "Team_A/" + "x" * 60)
    assert deployment.one("NodeGroup").name == "Team-A-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-n182ui"


@pytest.mark.parametrize(
    ("instance_type", "family", "ami_type"),
    [
        ("t4g.medium", None, "AL2023_ARM_64_STANDARD"),
        ("im4gn.large", None, "AL2023_ARM_64_STANDARD"),
        ("a1.large", None, "AL2023_ARM_64_STANDARD"),
        ("g4dn.xlarge", None, "AL2023_x86_64_NVIDIA"),
        ("g4ad.xlarge", None, "AL2023_x86_64_STANDARD"),
        ("g5g.xlarge", None, "AL2023_ARM_64_NVIDIA"),
        ("p6e-gb200.36xlarge", None, "AL2023_ARM_64_NVIDIA"),
        ("trn1.2xlarge", None, "AL2023_x86_64_NEURON"),
        ("u7i-6tb.112xlarge", None, "AL2023_x86_64_STANDARD"),
        ("c7gn.large", "bottlerocket", "BOTTLEROCKET_ARM_64"),
        ("p5.48xlarge", "bottlerocket", "BOTTLEROCKET_x86_64_NVIDIA"),
    ],
)
def test_the_image_follows_the_instance_types(sandbox, instance_type, family, ami_type):
    deployment = deploy(sandbox, EksNodeGroup, instance_types=[instance_type], ami_family=family)
    assert (deployment.one("NodeGroup").inputs["amiType"], deployment.warnings) == (ami_type, [])


@pytest.mark.parametrize(
    ("image", "sizes"),
    [
        ({"ami_type": "BOTTLEROCKET_x86_64"}, {"/dev/xvda": None, "/dev/xvdb": 100}),
        ({"ami_type": "WINDOWS_CORE_2022_x86_64"}, {"/dev/sda1": 100}),
        ({"ami_type": "AL2023_x86_64_STANDARD"}, {"/dev/xvda": 100}),
    ],
)
def test_the_right_device_is_sized_and_all_are_encrypted(sandbox, image, sizes):
    deployment = deploy(sandbox, EksNodeGroup, **image, disk={"size_gib": 100, "kms_key_arn": KEY})
    devices = deployment.one("LaunchTemplate").inputs["blockDeviceMappings"]
    assert {it["deviceName"]: it["ebs"].get("volumeSize") for it in devices} == sizes
    assert {(it["ebs"]["encrypted"], it["ebs"]["kmsKeyId"]) for it in devices} == {("true", KEY)}


def test_settings_are_sent_in_the_spelling_of_eks(sandbox):
    group = deploy(
        sandbox,
        EksNodeGroup,
        name="web",
        capacity_type="spot",
        autoscaling={"min_size": 0, "max_size": 5},
        labels={"tier": "web"},
        taints=[{"key": "batch", "value": True, "effect": "PreferNoSchedule"}],
        update={"max_unavailable_percentage": 25, "strategy": "minimal", "force": True},
        auto_repair=True,
    ).one("NodeGroup", nodeGroupName="web", capacityType="SPOT", labels={"tier": "web"}, forceUpdateVersion=True)
    assert group.inputs["taints"] == [{"key": "batch", "value": "true", "effect": "PREFER_NO_SCHEDULE"}]
    assert group.inputs["updateConfig"] == {"maxUnavailablePercentage": 25, "updateStrategy": "MINIMAL"}
    assert group.inputs["nodeRepairConfig"] == {"enabled": True}
    assert group.inputs["scalingConfig"] == {"minSize": 0, "desiredSize": 0, "maxSize": 5}
    assert group.options == {"delete_before_replace": True, "ignore_changes": ["scalingConfig.desiredSize"]}


def test_an_empty_group_has_the_least_maximum_that_eks_takes(sandbox):
    sizes = deploy(sandbox, EksNodeGroup, size=0).one("NodeGroup").inputs["scalingConfig"]
    assert sizes == {"minSize": 0, "desiredSize": 0, "maxSize": 1}


def test_the_role_is_ours_with_further_policies_or_else_theirs(sandbox):
    deployment = deploy(sandbox, EksNodeGroup, node_role={"path": "/eks/", "policy_arns": {"cni": POLICY_ARN}})
    assert deployment.one("NodeGroup").waits_for(
        deployment.one("RolePolicyAttachment", "demo-nodes-cni-7fkj", policyArn=POLICY_ARN)
    )
    assert ":role/eks/demo-nodes-" in deployment.one("NodeGroup").inputs["nodeRoleArn"]
    deployment = deploy(sandbox, EksNodeGroup, node_role_arn=ROLE_ARN)
    assert (deployment.find("Role"), deployment.one("NodeGroup").inputs["nodeRoleArn"]) == ([], ROLE_ARN)


@pytest.mark.parametrize(
    ("written", "part"),
    [
        (SCRIPT, ("text/x-shellscript", SCRIPT)),
        ("\ufeff\n" + SCRIPT.replace("\n", "\r\n"), ("text/x-shellscript", SCRIPT)),
        ("echo 'héllo'\n", ("text/x-shellscript", SCRIPT)),
        ("#cloud-config\nruncmd: []\n", ("text/cloud-config", "#cloud-config\nruncmd: []\n")),
        (NODE_CONFIG, ("application/node.eks.aws", NODE_CONFIG)),
        (MIME, ("text/x-shellscript", SCRIPT)),
    ],
)
def test_amazon_linux_gets_a_multipart_document(sandbox, written, part):
    assert parts(user_data(deploy(sandbox, EksNodeGroup, user_data=written))) == [part]
    theirs, (kind, ours) = parts(user_data(deploy(sandbox, EksNodeGroup, user_data=written, max_pods=110)))
    assert (theirs, kind) == (part, "application/node.eks.aws")
    assert json.loads(ours)["spec"] == {"kubelet": {"config": {"maxPods": 110}}}


def test_the_bytes_that_would_replace_nodes_if_they_changed(sandbox):
    assert user_data(deploy(sandbox, EksNodeGroup, user_data=MIME)) == MIME
    assert user_data(deploy(sandbox, EksNodeGroup, user_data="ls", max_pods=110)) == (
        "MIME-Version: 1.0\n"
        'Content-Type: multipart/mixed; boundary="part-glbs0mv4org8"\n'
        "\n"
        "--part-glbs0mv4org8\n"
        'Content-Type: text/x-shellscript; charset="utf-8"\n'
        "\n"
        "#!/bin/bash\n"
        "ls\n"
        "--part-glbs0mv4org8\n"
        "Content-Type: application/node.eks.aws\n"
        "\n"
        '{"apiVersion": "node.eks.aws/v1alpha1", '
        '"kind": "NodeConfig", "spec": {"kubelet": {"config": {"maxPods": 110}}}}\n'
        "--part-glbs0mv4org8--\n"
    )
    toml = user_data(
        deploy(sandbox, EksNodeGroup, ami_family="bottlerocket", user_data="settings.motd='hi'", max_pods=9)
    )
    assert toml == '[settings]\nmotd = "hi"\n\n[settings.kubernetes]\nmax-pods = 9\n'


def test_windows_gets_powershell(sandbox):
    deployment = deploy(sandbox, EksNodeGroup, ami_type="WINDOWS_FULL_2025_x86_64", user_data="Get-Date")
    assert user_data(deployment) == "<powershell>\nGet-Date\n</powershell>\n"


def test_a_custom_image_gets_the_users_own_data_untouched(sandbox):
    deployment = deploy(sandbox, EksNodeGroup, ami_id=AMI, user_data=SCRIPT, disk={"device_name": "/dev/sda1"})
    assert user_data(deployment) == SCRIPT
    assert deployment.one("LaunchTemplate", imageId=AMI).inputs["blockDeviceMappings"][0]["deviceName"] == "/dev/sda1"
    assert not deployment.one("NodeGroup").inputs.keys() & {"amiType", "version", "releaseVersion"}


def test_a_custom_image_of_a_known_family_is_told_how_to_join(sandbox):
    def joined(family):
        deployment = deploy(
            sandbox, EksCluster, name="prod", node_groups={"main": {"ami_id": AMI, "ami_family": family}}
        )
        state = deployment.one("aws:eks/cluster:Cluster").outputs
        return user_data(deployment), state["endpoint"], state["certificateAuthority"]["data"]

    text, endpoint, authority = joined("al2023")
    expected = {
        "name": "prod",
        "apiServerEndpoint": endpoint,
        "certificateAuthority": authority,
        "cidr": "172.20.0.0/16",
    }
    assert json.loads(parts(text)[0][1])["spec"] == {"cluster": expected}
    text, endpoint, authority = joined("bottlerocket")
    expected = {"cluster-name": "prod", "api-server": endpoint, "cluster-certificate": authority}
    assert tomllib.loads(text) == {"settings": {"kubernetes": expected}}


def test_a_secret_stays_in_its_own_field(sandbox):
    def program():
        outputs = {"user_data": pulumi.Output.secret(SCRIPT), "instance_types": pulumi.Output.from_input(["m7g.large"])}
        EksNodeGroup("demo", {**GROUP, **outputs})

    deployment = sandbox.run(program)
    assert parts(user_data(deployment)) == [("text/x-shellscript", SCRIPT)]
    assert deployment.one("NodeGroup", amiType="AL2023_ARM_64_STANDARD").secrets == set()
