import io
import multiprocessing
import threading
import zipfile
from multiprocessing.dummy import Pool
from multiprocessing.pool import ThreadPool
from time import sleep

with ThreadPool(2) as pool:
    print(pool.map(abs, [-1, -2]), pool.starmap(pow, [(2, 3)]), pool.apply(int, ["11"], {"base": 2}), pool.map(abs, []))
    print(list(pool.imap(str, range(3))), sorted(pool.imap_unordered(abs, [-3, 1])))
    failed = pool.map_async(int, ["1", "x"], error_callback=lambda error: print("told", error))
    failed.wait()
    print(failed.successful())
    gate = threading.Event()
    waiting = pool.apply_async(gate.wait, callback=print)
    try:
        waiting.get(0.001)
    except multiprocessing.TimeoutError:
        gate.set()
    print(waiting.get())
try:
    pool.map(abs, [1])
except ValueError as error:
    print(error)


class Slow(io.BytesIO):
    def seek(self, *where):
        position = super().seek(*where)
        sleep(0.0001)  # another thread gets a turn between a seek and its read
        return position


pool = Pool(3)
with zipfile.ZipFile(file := Slow(), "w") as archive:
    pool.map(lambda name: archive.writestr(name, name * 3), "abcd")
print(pool.map(zipfile.ZipFile(file).read, "abcd"))
pool.close()
pool.join()
