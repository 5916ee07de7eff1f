import threading, time


def work(n):
    time.sleep(n)
    print("done", n)


threading.Thread(target=work, args=(2,)).start()
work(1)
