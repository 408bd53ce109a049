"""Jobs that are each written for one network, with their device calls gathered into one.

A job has a thread, but only one thread runs at a time: each goes on until it calls a program.
"""

from collections.abc import Callable, Generator, Hashable, Sequence
from concurrent.futures import CancelledError
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, NamedTuple

from theano_cwrnn.backend.device.rectangles import Call
from theano_cwrnn.backend.device.sweeps import Sweep
from theano_cwrnn.backend.graph import Graph, Program

Job = Callable[[Callable[[Callable[..., Graph]], Program]], Any]  # it is given a compiler


class Request(NamedTuple):
    sweep: Sweep
    call: Call


class Seat:
    """A job under way. ``latest`` is a `Request`, or else its result or its exception."""

    def __init__(self, job: Job, sweep_for: Callable[[Graph], Sweep]) -> None:
        self._said: SimpleQueue[Any] = SimpleQueue()
        self._heard: SimpleQueue[Any] = SimpleQueue()
        self._turn, self._left = Lock(), False  # a job may have threads of its own
        Thread(target=self._run, args=(job, sweep_for), daemon=True).start()
        self.latest: Any = None

    def listen(self) -> None:
        """Wait until the job calls a program or ends."""
        self.latest = self._said.get()

    def answer(self, outputs: Any) -> None:
        self._heard.put(outputs)
        self.listen()

    def leave(self) -> None:
        self._left = True
        self._heard.put(CancelledError())

    def _run(self, job: Job, sweep_for: Callable[[Graph], Sweep]) -> None:
        try:
            self._said.put(job(lambda make: partial(self._ask, sweep_for(make(padded=True)))))
        except BaseException as error:
            self._said.put(error)

    def _ask(self, sweep: Sweep, spans: Any, arrays: Any) -> Any:
        with self._turn:
            self._said.put(Request(sweep, Call(spans, arrays)))
            outputs = CancelledError() if self._left else self._heard.get()
        if isinstance(outputs, BaseException):
            raise outputs
        return outputs


def meet(jobs: Sequence[Job], handle: Any, most: int) -> Generator[tuple[int, Any], None, None]:
    """Each job's number and its result or exception, as it ends. The next job takes its seat."""
    sweeps: list[Sweep] = []

    def sweep_for(graph: Graph) -> Sweep:
        if not (known := [sweep for sweep in sweeps if sweep.runs(graph)]):
            sweeps.append(Sweep(graph, handle))
        return (known or sweeps)[-1]

    waiting, seats = list(enumerate(jobs))[::-1], dict[int, Seat]()
    try:
        while waiting or seats:
            if waiting and len(seats) < most:
                number, job = waiting.pop()
                seats[number] = Seat(job, sweep_for)
                seats[number].listen()
            else:
                _serve(list(seats.values()))
            for number in [n for n, seat in seats.items() if not isinstance(seat.latest, Request)]:
                yield number, seats.pop(number).latest
    finally:
        for seat in seats.values():
            seat.leave()


def _serve(seats: list[Seat]) -> None:
    """Calls that update nothing go first, so that all the jobs come to train at once."""
    groups: dict[tuple[Sweep, Hashable], list[Seat]] = {}
    for seat in [seat for seat in seats if not seat.latest.sweep.updated] or seats:
        sweep, call = seat.latest
        groups.setdefault((sweep, sweep.shape_of(call)), []).append(seat)
    for (sweep, _), group in groups.items():
        try:
            answers: list[Any] = sweep.together([seat.latest.call for seat in group])
        except Exception as error:
            answers = [error] * len(group)
        for seat, answer in zip(group, answers, strict=True):
            seat.answer(answer)
