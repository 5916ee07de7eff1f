"""A thread waits for a module that another is running, unless each is waiting for the other's."""

import sys
import threading
import time
from importlib.util import spec_from_loader

SOURCES = {
    "slow": "import time; print('running slow'); time.sleep(0.02); value = 1",
    "left": "import time; time.sleep(0.02); import right; value = 2",
    "right": "import time; time.sleep(0.02); import left; value = 3",
}


class Finder:
    def find_spec(self, name, path, target=None):
        return spec_from_loader(name, self) if name in SOURCES else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        exec(SOURCES[module.__name__], vars(module))


sys.meta_path.insert(0, Finder())
for names in (["slow"] * 3, ["left", "right"]):
    seen = []
    threads = [threading.Thread(target=lambda name=name: seen.append(__import__(name).value)) for name in names]
    for thread in threads:
        thread.start()
        time.sleep(0.001)
    for thread in threads:
        thread.join()
    print(sorted(seen))
