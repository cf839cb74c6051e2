"""The EBS CSI driver and its role, for a cluster that has nodes already."""

import pulumi

from eks_components import EbsCsiAddon

config = pulumi.Config()
kubeconfig = config.get_secret("kubeconfig")

driver = EbsCsiAddon(
    "storage",
    {
        "cluster": {
            "name": config.require("clusterName"),
            "kubernetes_version": config.require("kubernetesVersion"),
            "has_pod_identity_agent": config.require_bool("hasPodIdentityAgent"),
            "oidc_provider_arn": config.get("oidcProviderArn"),
            "kubeconfig": kubeconfig,
        },
        "identity": config.require("identity"),
        "addon_version": config.get("addonVersion"),
        # Without a kubeconfig, only the add-on's own class is possible, and it does not encrypt.
        "storage_class": {"built_in": kubeconfig is None},
    },
)

pulumi.export("role_arn", driver.role_arn)
pulumi.export("storage_class", driver.storage_class_name)
