# What a sandbox never offers can be imported, named and subclassed, and fails when it is used.
import ctypes
import http.client
import marshal
import multiprocessing.pool
import select
import selectors
import signal
import socket
import subprocess
import urllib.error
import urllib.request


class Connection(http.client.HTTPConnection):
    pass


def start(command) -> subprocess.Popen[str] | socket.socket:
    return subprocess.Popen(command)


for use in (
    lambda: start(["true"]), Connection, socket.socket, select.select, selectors.DefaultSelector, signal.getsignal,
    lambda: ctypes.cdll.LoadLibrary, multiprocessing.pool.Pool, urllib.request.urlopen, marshal.dumps,
):
    try:
        use()
    except OSError as error:
        print(isinstance(error, NotImplementedError), error)

print(start.__annotations__, repr(signal.SIGINT), repr(socket.AF_INET), subprocess.PIPE, http.client.responses[404])
print(issubclass(socket.gaierror, OSError), issubclass(http.client.RemoteDisconnected, http.client.HTTPException))
try:
    subprocess.CompletedProcess(["ls"], -9, "out").check_returncode()
except subprocess.SubprocessError as error:
    print(error, error.stdout)
error = urllib.error.HTTPError("u", 404, "Not Found", {}, None)
print(error, error.status, error.read(), urllib.request.url2pathname(urllib.request.pathname2url("/a b")))
