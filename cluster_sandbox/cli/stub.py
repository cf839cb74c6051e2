"""What the CLI starts as a provider plugin. It only passes on the port of a server in the sandbox's own process."""

import os
import socket
import sys

if __name__ == "__main__":
    with socket.create_connection(("127.0.0.1", int(os.environ["CLUSTER_SANDBOX_PORT"]))) as host:
        host.sendall(f"{os.environ['CLUSTER_SANDBOX_TOKEN']} {sys.argv[1]} {sys.argv[2]}\n".encode())
        print(host.makefile().readline().strip(), flush=True)
        host.recv(1)  # The server lives for as long as this connection does.
