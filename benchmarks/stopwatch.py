"""Run commands in one process, and print the seconds and processor seconds of the last one."""

import json
import os
import runpy
import sys
import time


def processor_seconds() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


if __name__ == "__main__":
    for arguments in json.loads(sys.argv[1]):
        sys.argv[1:] = arguments
        started, used = time.perf_counter(), processor_seconds()
        try:
            runpy.run_module("league", run_name="__main__")
        except SystemExit as ending:
            if ending.code:
                raise
    print(f"\n{time.perf_counter() - started} {processor_seconds() - used}")
