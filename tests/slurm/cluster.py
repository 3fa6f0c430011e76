"""run --slurm on a real Slurm of one node, which the test starts and stops.

It listens on loopback only, and keeps its configuration, key and state in a scratch folder.
"""

import os
import pathlib
import shutil
import socket
import subprocess
import sys
import unittest

from program import skip_all

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "resume"))
from sweep import SMALL, SweepTest, wait_for  # noqa: E402

HOST = socket.gethostname().split(".")[0]
CONFIGURATION = """
    ClusterName=test
    SlurmctldHost={host}(127.0.0.1)
    SlurmctldPort={ports[0]}
    SlurmdPort={ports[1]}
    CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
    AuthType=auth/munge
    AuthInfo=socket={home}/munge.socket
    SlurmUser=root
    StateSaveLocation={home}/state
    SlurmdSpoolDir={home}/spool
    SlurmctldPidFile={home}/slurmctld.pid
    SlurmdPidFile={home}/slurmd.pid
    ProctrackType=proctrack/linuxproc
    TaskPlugin=task/none
    MpiDefault=none
    MailProg=/bin/true
    SelectType=select/cons_tres
    SelectTypeParameters=CR_CPU
    SchedulerParameters=batch_sched_delay=0,sched_interval=1
    SlurmdParameters=config_overrides
    NodeName={host} NodeAddr=127.0.0.1 CPUs=4 State=UNKNOWN
    PartitionName=main Nodes={host} Default=YES State=UP
"""


def free_ports():
    with socket.socket() as first, socket.socket() as second:
        first.bind(("127.0.0.1", 0))
        second.bind(("127.0.0.1", 0))
        return first.getsockname()[1], second.getsockname()[1]


def listeners(port):
    """The addresses that listen on a port, as /proc spells them."""
    rows = [line.split() for table in pathlib.Path("/proc/net").glob("tcp*")
            for line in table.read_text().splitlines()[1:]]
    return {row[1][:-5] for row in rows if row[3] == "0A" and row[1].endswith(f":{port:04X}")}


class Cluster(SweepTest):
    def daemon(self, *words):
        with open(self.home / f"{words[0]}.log", "wb") as log:
            process = subprocess.Popen(words, env=self.env, stdout=log, stderr=log)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)

    def slurm(self, *words):
        return subprocess.run(words, env=self.env, capture_output=True, text=True, timeout=60,
                              check=True).stdout.strip()

    def setUp(self):
        super().setUp()
        home = self.home = self.folder / "cluster"
        ports = free_ports()
        self.env["SLURM_CONF"] = str(self.write(
            "cluster/slurm.conf", CONFIGURATION.format(host=HOST, home=home, ports=ports)))
        (home / "key").touch(0o600)
        (home / "key").write_bytes(os.urandom(128))
        self.daemon("munged", "--foreground", "--force", f"--key-file={home}/key",
                    f"--socket={home}/munge.socket", f"--pid-file={home}/munge.pid",
                    f"--seed-file={home}/munge.seed")
        wait_for((home / "munge.socket").exists)
        for name, port in zip(("slurmctld", "slurmd"), ports):
            self.daemon(name, "-D")
            wait_for(lambda: listeners(port))
            self.assertEqual(listeners(port), {"0100007F"})
        self.addCleanup(self.drain)
        self.addCleanup(self.slurm, "scancel", "--partition=main")
        wait_for(lambda: self.slurm("sinfo", "-h", "-o", "%t") == "idle")

    def drain(self):
        wait_for(lambda: not self.slurm("squeue", "-h"), 120)

    def submit(self, out, *options):
        """Returns the array's number."""
        self.sweep("--slurm", "4", "--sbatch=-p main --time=5", *options, out=out)
        return self.last.stdout.split()[2].rstrip(":")

    def kill_and_resubmit(self, out, *how):
        marker = self.write("hold-5", "")
        array = self.submit(out)
        wait_for((self.folder / "held").exists)
        self.slurm("scancel", *how, f"{array}_1")
        self.drain()
        marker.unlink()
        (self.folder / "held").unlink()
        self.assertIn("incomplete: shard 1/4 is unfinished",
                      (self.folder / out / "slurm/merge.log").read_text())
        self.assertEqual(self.statuses(out), "oooooooooopp")
        self.measured()

        self.submit(out, "--resume")
        self.assertIn("shards 1 of 4", self.last.stdout)
        self.drain()
        self.assertEqual(self.measured(), [5])
        self.assertEqual(self.charts(out), self.charts("single"))

    def test_a_killed_task_is_reported_and_resubmitted(self):
        self.program("run", "b.yaml", "-o", "single", *SMALL)
        self.kill_and_resubmit("cancelled")
        self.kill_and_resubmit("killed 100%j 'now'", "--signal=KILL", "--full")

        self.program("run", "b.yaml", "-o", "cancelled", "--slurm", "4", "--sbatch=-p typo",
                     status=2)
        self.assertTrue((self.folder / "cancelled/shard-0/.journal").exists())
        self.submit("cancelled")
        self.drain()
        self.assertEqual(self.charts("cancelled"), self.charts("single"))


if __name__ == "__main__":
    os.environ["PATH"] += ":/usr/sbin"
    if os.geteuid() != 0 or not all(map(shutil.which, ("munged", "slurmctld", "slurmd", "sbatch"))):
        skip_all("it needs root, slurm-wlm and munge")
    if socket.gethostbyname(HOST) != "127.0.0.1":
        skip_all(f"Slurm would listen on the address of {HOST}, which is not 127.0.0.1")
    unittest.main()
