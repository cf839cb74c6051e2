dnsZone: example.org
zone: fr-par
sshPublicKey: ~/.ssh/id_ed25519.pub
