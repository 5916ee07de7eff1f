# A wait for a call ends at once if the call was made, and else fails after its timeout.
from unittest.mock import ThreadingMock

server = ThreadingMock(timeout=5)
server.send("a", urgent=True)
server.send.wait_until_any_call_with("a", urgent=True)
server.send.wait_until_called()
print(server.mock_calls)
try:
    server.close.wait_until_called(timeout=0.001)
except AssertionError as error:
    print(error)
