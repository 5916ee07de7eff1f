# expect: timeout|thread
import threading


def hand_on():
    threading.Thread(target=hand_on).start()


hand_on()
