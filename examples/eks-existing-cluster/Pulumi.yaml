name: eks-existing-cluster
description: The EBS CSI driver and its role, for an EKS cluster that was made elsewhere
runtime: {name: python, options: {virtualenv: venv}}
config:
  clusterName:
    default: prod
  kubernetesVersion:
    default: "1.35"
  identity:
    description: How the driver gets its credentials, pod_identity or irsa (which needs oidcProviderArn)
    default: pod_identity
  hasPodIdentityAgent:
    type: boolean
    default: false
