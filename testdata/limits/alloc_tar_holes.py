# expect: memory|MemoryError|timeout
# Reads a sparse member that is one hole of a terabyte.
import io
import tarfile

info = tarfile.TarInfo("hole")
info.pax_headers = {"GNU.sparse.map": "0,0", "GNU.sparse.size": str(1 << 40)}
tarfile.open(fileobj=io.BytesIO(info.tobuf() + bytes(1024))).extractfile("hole").read()
