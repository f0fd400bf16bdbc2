"""All that a paused generator still has in hand, so that the solver can tell two points in a turn apart."""

from __future__ import annotations

import dis
import gc
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import pairwise
from types import CellType, CodeType, FrameType, FunctionType, GeneratorType, MethodType
from typing import Any

from cardwright.engine.copying import freeze
from cardwright.engine.requests import Request
from cardwright.engine.rules import Rules

_LEAVES = ("RETURN_VALUE", "RETURN_CONST", "RERAISE", "RAISE_VARARGS")
_JUMPS_ONLY = ("JUMP_FORWARD", "JUMP_BACKWARD", "JUMP_BACKWARD_NO_INTERRUPT")


def paused_state(steps: Any) -> Hashable:
    """Where a generator and those that it runs are paused, with the variables that they may yet read."""
    frames = []
    while isinstance(steps, GeneratorType) and (frame := steps.gi_frame) is not None:
        variables, live = frame.f_locals, _live_names(frame.f_code)[frame.f_lasti]
        named = tuple((name, _frozen(variables[name])) for name in live if name in variables)
        frames.append((frame.f_code, frame.f_lasti, named, tuple(map(_frozen, _unnamed(steps, frame)))))
        steps = steps.gi_yieldfrom
    return tuple(frames)


def _unnamed(steps: GeneratorType[Any, Any, Any], frame: FrameType) -> Iterator[Any]:
    """What has no name: a loop's iterator, or the first half of `total + (yield roll)`."""
    code, variables = frame.f_code, frame.f_locals
    plain = [name for name in code.co_varnames if name in variables and name not in code.co_cellvars]
    known = [id(variables[name]) for name in plain]
    known += map(id, (variables, steps.gi_yieldfrom, steps.__name__, steps.__qualname__))
    for value in gc.get_referents(steps):
        if id(value) in known:
            known.remove(id(value))
        elif not isinstance(value, CodeType | FrameType | CellType) and value is not code.co_name:
            yield value


def _frozen(value: Any) -> Hashable:
    if isinstance(value, Rules):
        return None
    if isinstance(value, Request):
        return value.verb, value.pile is None and tuple(value.options), value.weights and tuple(value.weights)
    if isinstance(value, FunctionType):
        return value.__code__
    if isinstance(value, MethodType):
        return value.__func__
    if isinstance(value, GeneratorType):
        return paused_state(value)
    if isinstance(value, Iterator):
        return tuple(map(_frozen, value.__reduce__()[1:]))
    return tuple(map(_frozen, value)) if type(value) in (list, tuple) else freeze(value)


@lru_cache(maxsize=256)
def _live_names(code: CodeType) -> dict[int, tuple[str, ...]]:
    """For each offset in some code, the variables that may be read later before they are set again."""
    listing = dis.Bytecode(code)
    steps = list(listing)
    always = {*code.co_cellvars, *code.co_freevars}
    if {"locals", "vars", "eval"} & {*code.co_names}:
        always |= {*code.co_varnames}
    handlers = [(e.start, e.end, e.target) for e in getattr(listing, "exception_entries", ())]
    live: dict[int, set[str]] = {step.offset: set() for step in steps}
    changed = True
    while changed:
        changed = False
        for step, following in zip(steps[::-1], [None, *steps[:0:-1]], strict=True):
            onward = [target for start, end, target in handlers if start <= step.offset < end]
            onward += [step.argval] if step.opcode in dis.hasjrel else []
            onward += [following.offset] if following and step.opname not in (*_LEAVES, *_JUMPS_ONLY) else []
            names = set[str]().union(*(live[offset] for offset in onward))
            if step.opname == "STORE_FAST":
                names.discard(step.argval)
            elif "LOAD_FAST" in step.opname:
                names.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
            changed |= names != live[step.offset]
            live[step.offset] = names
    # A paused frame's offset may lie in the cache words after an instruction.
    starts = [*(step.offset for step in steps), len(code.co_code)]
    return {
        offset: tuple(sorted(live[start] | always))
        for start, end in pairwise(starts)
        for offset in range(start, end, 2)
    }
