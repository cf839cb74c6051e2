oidcProviderArn: https://oidc.eks.eu-west-1.amazonaws.com/id/EXAMPLE
addonVersion: 1.64.0
