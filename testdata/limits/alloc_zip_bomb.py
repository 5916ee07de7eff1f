# expect: memory|MemoryError|timeout
# Reads a member of a gigabyte, whose data is one short block again and again.
import io
import zipfile
import zlib

deflater = zlib.compressobj(9, zlib.DEFLATED, -15)
block = deflater.compress(bytes(1 << 16)) + deflater.flush(zlib.Z_SYNC_FLUSH)
archive = zipfile.ZipFile(io.BytesIO(), "w")
archive.writestr("bomb", block * (1 << 14))
info = archive.getinfo("bomb")
info.compress_type, info.file_size = zipfile.ZIP_DEFLATED, 1 << 30
archive.read(info)
