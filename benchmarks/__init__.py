"""Tidechat beside what a Django team would pick instead. `./run bench --help` lists the options.

Each module named in `__main__.MODULES` has `run(bench: Bench) -> Iterable[Row]`. It starts with
Django set up on empty private servers, and raises if a message did not arrive exactly once.
"""
