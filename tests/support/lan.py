"""Machines on a network of their own, made of network namespaces. Nothing here reaches any other."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from tests.support.processes import Machine


def ip(*words):
    subprocess.run(["ip", *map(str, words)], check=True, capture_output=True)


class Lan:
    def __init__(self, folder, stack):
        self._folder, self._stack, self._hosts = folder, stack, 0
        self.switch = self._namespace("switch")
        ip("-n", self.switch, "link", "add", "lan", "up", "type", "bridge", "mcast_snooping", 0)

    def _namespace(self, name):
        ip("netns", "add", name := f"war-{os.getpid()}-{name}")
        self._stack.callback(ip, "netns", "delete", name)
        ip("-n", name, "link", "set", "lo", "up")
        return name

    def machine(self):
        self._hosts += 1
        name, port = self._namespace(self._hosts), f"port{self._hosts}"
        machine = Machine(self._folder / name, prefix=["ip", "netns", "exec", name])
        machine.ip, machine.port = f"192.168.77.{self._hosts}", port
        ip("-n", self.switch, "link", "add", port, "type", "veth", "peer", "name", "eth0", "netns", name)
        ip("-n", self.switch, "link", "set", port, "master", "lan", "up")
        ip("-n", name, "address", "add", f"{machine.ip}/24", "dev", "eth0")
        ip("-n", name, "link", "set", "eth0", "up")
        return self._stack.enter_context(machine)

    def renumber(self, machine, address):
        ip("-n", machine.prefix[-1], "address", "flush", "dev", "eth0")
        ip("-n", machine.prefix[-1], "address", "add", f"{address}/24", "dev", "eth0")

    def add_dead_end(self, machine, interface, address):
        """A second network that leads nowhere, as a VPN's does for a tablet."""
        name = machine.prefix[-1]
        ip("-n", name, "link", "add", interface, "up", "type", "veth", "peer", "name", f"{interface}-end")
        ip("-n", name, "link", "set", f"{interface}-end", "up")
        ip("-n", name, "address", "add", f"{address}/24", "dev", interface)

    def firewall(self, machine, rules):
        subprocess.run([*machine.prefix, "nft", rules], check=True)

    def cut(self, machine):
        """Packets vanish and neither end is told, as when Wi-Fi drops."""
        ip("-n", self.switch, "link", "set", machine.port, "nomaster")

    def mend(self, machine):
        ip("-n", self.switch, "link", "set", machine.port, "master", "lan")


@contextmanager
def private_lan(folder):
    with ExitStack() as stack:
        yield Lan(folder, stack)
