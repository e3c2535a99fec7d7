"""Against a real Slurm, in a network namespace that has only its own loopback."""

import os
import shutil
import signal
import subprocess
import sys
import unittest

from hand_ins import C_PLUGIN, contest, zipped
from league_client import LeagueTest, c_bot, ending_now
from support import essence, recorded_ids, wait_until

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmctldLogFile={folder}/slurmctld.log
SlurmdLogFile={folder}/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=all Nodes=localhost Default=YES State=UP
"""
HANG_ONCE = """
    if turn > 20 and os.getenv("SLURM_ARRAY_TASK_ID") == "0" and not (work / "hung").exists():
        task = "{SLURM_ARRAY_JOB_ID}_{SLURM_ARRAY_TASK_ID}".format(**os.environ)
        (work / "task").write_text(task)
        (work / "hung").touch()
        time.sleep(1000)
"""
SKIPPED = 77


class Slurm(LeagueTest):
    def setUp(self):
        super().setUp()
        cluster = self.home
        (cluster / "slurm.conf").write_text(CONFIGURATION.format(folder=cluster))
        self.environment["SLURM_CONF"] = str(cluster / "slurm.conf")
        self.environment["PATH"] += ":/usr/sbin:/sbin"
        self.run_program("sh", "-c", "ip link set lo up && hostname localhost")
        # Slurm resolves no name, not even localhost, while 127.0.0.1 is the only address.
        self.run_program("ip", "address", "replace", "127.0.0.2/8", "dev", "lo")
        self.run_program("mungekey", "--create", "--keyfile", cluster / "munge.key")
        files = [f"--{kind}-file={cluster}/munge.{kind}" for kind in ("key", "pid", "seed", "log")]
        self.daemon("munged", "--foreground", "--force", f"--socket={cluster}/munge.socket", *files)
        wait_until((cluster / "munge.socket").exists, "munged")
        self.daemon("slurmctld", "-D")
        self.daemon("slurmd", "-D")
        wait_until(lambda: "idle" in self.run_program("sinfo", status=None).stdout, "the node")

    def daemon(self, program, *words):
        process = self.start(
            *words, program=program, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)

    def test_an_array_survives_a_requeue(self):
        folder = self.folder / "it's 100%a run"
        bot = self.engine("bot", on_go=HANG_ONCE)
        words = ("tournament", bot, "random", "greedy", "--games", 20, "--board", "6x6")
        words += ("--nodes", 20, "--seed", 1, "--memory", 100)
        self.assertIn("with 3 tasks", self.host(*words, "--slurm", 3, "--out", folder).stdout)

        wait_until((self.folder / "hung").exists, "a task to get stuck")
        task = (self.folder / "task").read_text()
        self.assertIn("MinMemoryCPU=456M", self.run_program("scontrol", "show", "job", task).stdout)
        self.run_program("scontrol", "requeue", task)
        hurry = ("scontrol", "update", f"JobId={task}", "StartTime=now")
        wait_until(lambda: self.run_program(*hurry, status=None).returncode == 0, "the requeue")
        wait_until(lambda: not self.run_program("squeue", "--noheader").stdout, "the array")

        log = (folder / f"slurm-{task.split('_')[1]}.log").read_text()
        self.assert_says(log, "Interrupted", "DUE TO JOB REQUEUE")
        self.assertEqual(sorted(recorded_ids(folder)), list(range(60)))
        self.assertEqual(essence(self.result("report", folder)), essence(self.result(*words)))

    def test_a_class_is_graded_by_an_array_as_it_is_by_one_host(self):
        self.write("class.zip", zipped({f"s_{i}_9_bot.c": C_PLUGIN for i in range(3)}))
        self.write("contest.toml", contest(wins=1))
        words = ("grade", "class.zip", "--contest", "contest.toml")
        self.host(*words, "--slurm", 2, "--out", "run")
        wait_until(lambda: not self.run_program("squeue", "--noheader").stdout, "the array")
        self.assertEqual(self.result("report", "run")["grades"], self.result(*words)["grades"])

    def test_a_league_plays_its_batches_and_its_final_on_the_cluster(self):
        terms = 'board = "8x8"\nnodes = 20\n'
        self.start_league("--slurm", 2, contest=terms)
        members = self.invite("Ada", "Bo")
        versions = [member.enter(c_bot())["id"] for member in members]
        members[0].games(versions[0])
        self.stop_league(signal.SIGKILL)
        deadline = ending_now()
        self.start_league("--slurm", 2, contest=terms + deadline)
        self.await_activity("over")
        self.assertEqual(self.organiser.json("overview")["faults"], [])
        self.assertEqual(sorted(recorded_ids(self.folder / "club/final")), [0, 1])
        for folder in ("final", "batches/0/1"):
            self.assertTrue((self.folder / "club" / folder / "slurm-0.log").exists())
        wait_until(lambda: not self.run_program("squeue", "--noheader").stdout, "the array")


def why_no_cluster():
    for program in ("slurmctld", "slurmd", "sbatch", "munged", "ip"):
        if not shutil.which(program, path=os.environ["PATH"] + ":/usr/sbin"):
            return f"{program} is not installed"
    if os.geteuid() != 0:
        return "its daemons need root"
    return subprocess.run(["unshare", "-nu", "true"], capture_output=True, text=True).stderr


if __name__ == "__main__":
    if sys.argv[1:2] == ["isolated"]:
        unittest.main(argv=sys.argv[:1] + sys.argv[2:], verbosity=2)
    if cause := why_no_cluster():
        print(f"Skipped, because Slurm cannot be started: {cause}")
        sys.exit(SKIPPED)
    os.execvp("unshare", ["unshare", "-nu", sys.executable, __file__, "isolated", *sys.argv[1:]])
