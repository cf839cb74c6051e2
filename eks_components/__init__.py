"""Amazon EKS, with working EBS volumes after one `pulumi up`."""

from cluster_core.extras import require_extra

require_extra("eks", "pulumi_aws", "pulumi_eks", "pulumi_kubernetes", "tomlkit")

from .arguments.access import AccessEntry
from .arguments.addon import Addon
from .arguments.cluster import Credentials, EksClusterArgs
from .arguments.disk import Disk
from .arguments.ebs_addon import EbsCsi, EbsCsiAddonArgs, StorageClass
from .arguments.ebs_role import EbsCsiRoleArgs
from .arguments.image import AmiType
from .arguments.node_group import EksNodeGroupArgs, NodeGroup, NodeRole, Update
from .arguments.reference import EksClusterRef
from .components.cluster import EksCluster
from .components.ebs_addon import EbsCsiAddon
from .components.ebs_role import EbsCsiRole
from .components.node_group import EksNodeGroup

__all__ = [
    "AccessEntry",
    "Addon",
    "AmiType",
    "Credentials",
    "Disk",
    "EbsCsi",
    "EbsCsiAddon",
    "EbsCsiAddonArgs",
    "EbsCsiRole",
    "EbsCsiRoleArgs",
    "EksCluster",
    "EksClusterArgs",
    "EksClusterRef",
    "EksNodeGroup",
    "EksNodeGroupArgs",
    "NodeGroup",
    "NodeRole",
    "StorageClass",
    "Update",
]
