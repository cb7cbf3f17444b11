"""Counts the work that a parser does, so that a busy machine cannot change a test's verdict.

A step is a line of Python, or a character that a regular expression looks at. `re` cannot report
the latter, so each call is played again by a small backtracking matcher that counts.
"""

import random
import re
import sys
from contextlib import ExitStack
from functools import cache
from re import _compiler, _parser
from unittest import mock

# Four times the input may cost this many times the work. Quadratic growth would cost sixteen.
LINEAR = 6
_ONE_STEP = {"LITERAL", "NOT_LITERAL", "IN", "ANY", "AT", "FAILURE"}


def steps(function, text, modules=()):
    """`modules` are those whose compiled patterns are counted. Caches are the caller's to avoid."""
    calls, lines = [], 0

    def trace(frame, event, argument):
        nonlocal lines
        lines += 1
        return trace

    compile_, tracing = re._compile, sys.gettrace()
    with ExitStack() as patches:
        for module in modules:
            for name, value in list(vars(module).items()):
                if isinstance(value, re.Pattern):
                    patches.enter_context(mock.patch.object(module, name, _Noted(value, calls)))

        def noted(pattern, flags):
            if isinstance(pattern, _Noted):
                return pattern
            sys.settrace(None)  # Compiling happens only the first time.
            compiled = compile_(pattern, flags)
            sys.settrace(trace)
            return _Noted(compiled, calls)

        patches.enter_context(mock.patch.object(re, "_compile", noted))
        sys.settrace(trace)
        try:
            function(text)
        finally:
            sys.settrace(tracing)
    return lines + sum(_Replay(*call).steps for call in calls)


def repetitions(pieces, count, seed=1):
    """Each piece alone, then random mixes: a start, a unit to repeat, and an end."""
    chance = random.Random(seed)

    def some(least, most):
        return "".join(chance.choices(pieces, k=chance.randint(least, most)))

    yield from (("", piece, "") for piece in pieces)
    yield from ((some(0, 2), some(1, 3), some(0, 2)) for _ in range(count))


def assert_linear(function, pieces, modules=(), *, count=100, length=150, seed=1):
    """`function` takes a text, and must catch its own refusals."""
    for start, unit, end in repetitions(pieces, count, seed):
        times = max(length // len(unit), 8)
        short, long = (
            steps(function, start + unit * times * scale + end, modules) for scale in (1, 4)
        )
        assert long <= LINEAR * short, f"{start!r} + {unit!r} * n + {end!r}: {short}, then {long}"


class _Noted:
    """Stands in for a compiled pattern, and notes what it is asked."""

    def __init__(self, compiled, calls):
        self._compiled, self._calls = compiled, calls

    def finditer(self, text, start=0, end=sys.maxsize):
        """Only as far as the caller goes."""
        for found in self._compiled.finditer(text, start, end):
            self._calls.append((self._compiled, "search", text, start, end))
            start = found.end()
            yield found
        self._calls.append((self._compiled, "search", text, start, end))

    def __getattr__(self, method):
        real = getattr(self._compiled, method)
        if not callable(real):
            return real

        def call(*arguments, **options):
            text, *rest = arguments[1:] if method.startswith("sub") else arguments
            window = () if method.startswith(("sub", "split")) else rest
            self._calls.append((self._compiled, method, text, *window))
            return real(*arguments, **options)

        return call


@cache
def _tree(compiled):
    return _parser.parse(compiled.pattern, compiled.flags)


@cache
def _one_step(compiled, node_id):
    return _compiler.compile(_parser.SubPattern(_tree(compiled).state, [_NODES[node_id]])).match


_NODES = {}


class _Replay:
    def __init__(self, compiled, method, text, start=0, end=sys.maxsize):
        self.compiled, self.text, self.steps, self.groups = compiled, text[:end], 0, {}
        while start <= len(self.text):
            ends = self.sequence(_tree(compiled).data, start)
            if method == "fullmatch":
                ends = (at for at in ends if at == len(self.text))
            found = next(ends, None)
            if method.endswith("match") or (method == "search" and found is not None):
                break
            start = max(start + 1, found or 0)

    def sequence(self, nodes, at, index=0):
        """Yields where a match can end, in the order in which `re` would try."""
        if index == len(nodes):
            yield at
            return
        for after in self.node(nodes[index], at):
            yield from self.sequence(nodes, after, index + 1)

    def node(self, node, at):  # noqa: C901
        kind, value = node[0].name, node[1]
        self.steps += 1
        if kind in _ONE_STEP:
            _NODES[id(node)] = node
            if found := _one_step(self.compiled, id(node))(self.text, at):
                yield found.end()
        elif kind == "BRANCH":
            for branch in value[1]:
                yield from self.sequence(branch.data, at)
        elif kind == "SUBPATTERN":
            for after in self.sequence(value[3].data, at):
                self.groups[value[0]] = self.text[at:after]
                yield after
        elif kind == "GROUPREF":
            if value in self.groups and self.text.startswith(self.groups[value], at):
                yield at + len(self.groups[value])
        elif kind in {"ASSERT", "ASSERT_NOT"}:
            start = at if value[0] > 0 else at - value[1].getwidth()[0]
            holds = start >= 0 and next(self.sequence(value[1].data, start), None) is not None
            if holds == (kind == "ASSERT"):
                yield at
        elif kind in {"ATOMIC_GROUP", "POSSESSIVE_REPEAT"}:
            is_group = kind == "ATOMIC_GROUP"
            ends = self.sequence(value.data, at) if is_group else self.repeat(*value, at, False)
            if (after := next(ends, None)) is not None:
                yield after
        else:
            yield from self.repeat(*value, at, {"MIN_REPEAT": True, "MAX_REPEAT": False}[kind])

    def repeat(self, least, most, body, at, is_lazy):
        stack = [(at, None)]
        while stack:
            here, onward = stack[-1]
            enough = len(stack) > least
            if onward is None:
                onward = self.sequence(body.data, here) if len(stack) <= most else iter(())
                stack[-1] = here, onward
                if is_lazy and enough:
                    yield here
            after = next(onward, None)
            if after is None:
                stack.pop()
                if enough and not is_lazy:
                    yield here
            elif after > here or not enough:
                stack.append((after, None))
