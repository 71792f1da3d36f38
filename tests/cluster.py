"""A Dask scheduler and workers as separate processes, all on loopback."""

import json
import os
import subprocess
import sys

from tests.programs import eventually

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        folder.mkdir()
        self._folder = folder
        self._processes = []

    def __enter__(self):
        file = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        eventually(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            process.wait()

    def add_worker(self, **options):
        """`folder` is its working directory, and any other option an environment variable."""
        worker = self._start("worker", self.address, "--nthreads", "1", "--no-nanny", **options)
        log = self._folder / f"{len(self._processes)}.log"
        eventually(lambda: "Registered to" in log.read_text())
        return worker

    def _start(self, *arguments, folder=None, **environment):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        with (self._folder / f"{len(self._processes) + 1}.log").open("w") as log:
            options = {
                "cwd": folder or self._folder,
                "env": os.environ | environment,
                "stdout": log,
            }
            self._processes.append(subprocess.Popen(command, stderr=subprocess.STDOUT, **options))
        return self._processes[-1]
