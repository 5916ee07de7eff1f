# Logs each suspension of the functions that it decorates, as their callers see it: with no help from the VM.
suspensions = []
spies = []  # so that no generator is finalised


class Spy:
    def __init__(self, inner):
        self.inner = inner
        self.label = f"{inner.__name__} {len(spies)}"
        spies.append(self)

    def watch(self, advance, *args):
        value = advance(*args)
        suspensions.append(self.label)
        return value


class GeneratorSpy(Spy):
    def __iter__(self): return self
    def __await__(self): return self
    def __next__(self): return self.send(None)
    def send(self, value): return self.watch(self.inner.send, value)
    def throw(self, *args): return self.watch(self.inner.throw, *args)
    def close(self): return self.inner.close()


class AsyncGeneratorSpy(Spy):
    def __aiter__(self): return self

    async def __anext__(self):
        step = GeneratorSpy.__new__(GeneratorSpy)
        step.inner, step.label = self.inner.__anext__(), self.label
        item = await step
        suspensions.append(self.label)
        return item


def spy(function):
    flags = function.__code__.co_flags
    kind = AsyncGeneratorSpy if flags & 0x200 else GeneratorSpy if flags & 0xA0 else None
    return (lambda *args, **kwargs: kind(function(*args, **kwargs))) if kind else function
