"""Valid arguments for each component."""

import base64

UUID = "11111111-2222-3333-4444-555555555555"
KEY_BLOB = b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + bytes(range(32))
SSH_KEY = f"ssh-ed25519 {base64.b64encode(KEY_BLOB).decode()} admin"

DNS = {"zone": "example.com", "records": {}}
CLUSTER = {"kubernetes_version": "1.36.1", "region": "fr-par", "pools": {"main": {"node_type": "PRO2-XS", "size": 2}}}
POOL = {"cluster": {"id": f"nl-ams/{UUID}", "region": "nl-ams"}, "node_type": "PRO2-XS", "size": 2}


def group(role, **more):
    return {"role": role, "instance_type": "DEV1-M", "image": "ubuntu_noble", **more}


KOPS = {
    "cluster_name": "k8s.example.com",
    "zone": "fr-par-1",
    "instance_groups": {"control": group("control_plane"), "nodes": group("node")},
}


def record(name, kind, data=None, **more):
    return {"name": name, "type": kind, "data": data, **more}
