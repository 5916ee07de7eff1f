# expect: RuntimeError
import queue
import threading

threading.Thread(target=queue.Queue().get).start()
