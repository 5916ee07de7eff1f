# One thread waits for another to call a mock, or gives up after its timeout.
import threading
from unittest.mock import ThreadingMock

server = ThreadingMock(timeout=5)
worker = threading.Thread(target=lambda: server.send("a", urgent=True))
worker.start()
server.send.wait_until_any_call_with("a", urgent=True)
server.send.wait_until_called()
worker.join()
print(server.mock_calls)
try:
    server.close.wait_until_called(timeout=0.001)
except AssertionError as error:
    print(error)
