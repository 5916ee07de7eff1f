# A fused generator expression behaves as the builtin would on a real generator.
def attempt(run):
    try:
        print(run())
    except Exception as error:
        frames, entry = [], error.__traceback__.tb_next
        while entry:
            frames.append(entry.tb_frame.f_code.co_name)
            entry = entry.tb_next
        print(type(error).__name__, error, frames)


def consumers(items, key):
    print(sum(x / 10 for x in items), sum(([x] for x in items), []), sum((x for x in items), start=1))
    print(any(x > 2 for x in items), all(x in items for x in items), any(x for x in ()), all(x for x in ()))
    print(min(x % 3 for x in items), max((x for x in items), key=lambda x: x % 3), min((x for x in items), key=key))
    print(max((x for x in ()), default="none"), min((x for x in ()), key=key, default=0), max(x for x in (1, 1.0, True)))
    print(list(x for x in items), tuple(x for x in items), set(x for x in items), sorted((x for x in items), reverse=True))
    print(dict((x, -x) for x in items), dict(pair for pair in ("ab", [1, 2])), "-".join(str(x) for x in items))
    print(b"".join(bytes([x]) for x in items), sum(sum(x * y for y in items) for x in items))
    print(any((last := x) > 1 for x in items), last)


consumers([1, 2, 3, 4], None)
consumers([3, 1], lambda x: -x)
attempt(lambda: min(x for x in ()))
attempt(lambda: sum(x for x in (1, "a")))
attempt(lambda: sum((x for x in (1,)), ""))
attempt(lambda: sum(1 // x for x in (1, 0)))
attempt(lambda: sum(x for x in 5))
attempt(lambda: max(x for x in (1, "a")))
attempt(lambda: set([x] for x in (1,)))
attempt(lambda: dict(x for x in ("ab", "c")))
attempt(lambda: "".join(x for x in ("a", 1)))
