"""The far end of `web.apart`: does the one job that is sent to it, and tells what came of it."""

import gc
import pickle
import sys
from collections.abc import Generator
from contextlib import suppress

from hexfall_rules.play.events import Refusal


def main() -> None:
    gc.disable()  # it lives for one job, and looking for cycles would cost a fifth of that
    work, arguments = pickle.load(sys.stdin.buffer)

    def tell(kind: str, value: object) -> None:
        pickle.dump((kind, value), sys.stdout.buffer)
        sys.stdout.buffer.flush()

    try:
        outcome = work(*arguments)
        for each in outcome if isinstance(outcome, Generator) else [outcome]:
            tell("made", each)
        tell("done", None)
    except Refusal as refusal:
        tell("refused", str(refusal))
    except MemoryError:
        tell("refused", "The server has too little memory to read that file.")


if __name__ == "__main__":
    with suppress(BrokenPipeError, EOFError, KeyboardInterrupt):  # the server has stopped
        main()
