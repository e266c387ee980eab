"""A worker process: reads a simulator, then answers each batch with its counts until its input closes."""

import contextlib
import pickle
import sys


def serve() -> None:
    orders, answers = sys.stdin.buffer, sys.stdout.buffer
    with contextlib.suppress(EOFError, BrokenPipeError):
        simulator, answer = pickle.load(orders), None
        while True:
            pickle.dump(answer, answers)
            answers.flush()
            answer = simulator.count(*pickle.load(orders))


if __name__ == "__main__":
    serve()
