cluster-components:index:EbsCsiAddon$aws:eks/addon:Addon::storage-aws-ebs-csi-driver:
  depends on:
  - cluster-components:index:EbsCsiAddon$aws:eks/addon:Addon::storage-eks-pod-identity-agent
  - cluster-components:index:EbsCsiAddon$aws:iam/role:Role::storage-ebs-csi
  - cluster-components:index:EbsCsiAddon$aws:iam/rolePolicyAttachment:RolePolicyAttachment::storage-ebs-csi-driver
  inputs:
    addonName: aws-ebs-csi-driver
    clusterName: prod
    configurationValues: '{"defaultStorageClass":{"enabled":true}}'
    podIdentityAssociations:
    - roleArn: arn:aws:iam::111122223333:role/storage-ebs-csi-afb3c23
      serviceAccount: ebs-csi-controller-sa
    resolveConflictsOnCreate: OVERWRITE
    resolveConflictsOnUpdate: OVERWRITE
  options:
    ignore_changes:
    - resolveConflictsOnCreate
cluster-components:index:EbsCsiAddon$aws:eks/addon:Addon::storage-eks-pod-identity-agent:
  inputs:
    addonName: eks-pod-identity-agent
    clusterName: prod
    resolveConflictsOnCreate: OVERWRITE
    resolveConflictsOnUpdate: OVERWRITE
  options:
    ignore_changes:
    - resolveConflictsOnCreate
cluster-components:index:EbsCsiAddon$aws:iam/role:Role::storage-ebs-csi:
  inputs:
    assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"},
      "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
  options:
    delete_before_replace: false
cluster-components:index:EbsCsiAddon$aws:iam/rolePolicyAttachment:RolePolicyAttachment::storage-ebs-csi-driver:
  depends on:
  - cluster-components:index:EbsCsiAddon$aws:iam/role:Role::storage-ebs-csi
  inputs:
    policyArn: arn:aws:iam::aws:policy/AmazonEBSCSIDriverPolicyV2
    role: storage-ebs-csi-afb3c23
cluster-components:index:EbsCsiAddon::storage: {}
