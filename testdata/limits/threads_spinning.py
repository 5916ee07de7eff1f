# expect: timeout
import threading


def spin():
    while True:
        try:
            while True:
                pass
        except BaseException:
            pass


threading.Thread(target=spin).start()
