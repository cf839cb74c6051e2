kubernetesVersion: 1.37.1
nodeType: DEV1-S
podCidr: 10.32.0.0/16
