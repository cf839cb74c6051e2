identity: irsa
addonVersion: 1.64.0
