import gc


def watch(phase, info):
    print(phase, info["generation"], info["uncollectable"])


gc.disable()
gc.callbacks.append(watch)
gc.collect(1)
gc.callbacks.remove(watch)
before = gc.get_threshold()
gc.set_threshold(5, 6)
print(gc.isenabled(), gc.get_threshold()[:2], len(gc.get_count()), len(gc.get_stats()), gc.garbage, gc.get_debug())
gc.set_threshold(*before)
gc.enable()


class Pair:
    __slots__ = ("left", "right")


pair = Pair()
pair.left = [1]
print(gc.get_referents([1, 2], 3, {"a": 4}, {5: 6}), gc.get_referents(pair))
print(gc.is_tracked(1), gc.is_tracked([]), gc.is_finalized(pair))
