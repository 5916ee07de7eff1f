import io
import wave
from array import array

file = io.BytesIO()
with wave.open(file, "wb") as sound:
    sound.setparams((2, 2, 8000.4, 0, "NONE", "plain"))
    sound.writeframes(array("h", range(4)))
    sound.writeframesraw(array("h", range(4, 10)))
    print(sound.getnframes(), sound.getcompname())
    try:
        sound.setnchannels(1)
    except wave.Error as error:
        print(error)
print(data := file.getvalue())

with wave.open(io.BytesIO(data[:12] + b"LIST\3\0\0\0abc\0" + data[12:] + b"tail")) as sound:
    print(sound.getparams(), sound.readframes(1), sound.tell())
    sound.setpos(0)
    print(sound.readframes(2))
for wrong in b"", b"x" * 50, data[:36], data[:20] + b"\3" + data[21:]:
    try:
        wave.open(io.BytesIO(wrong))
    except (wave.Error, EOFError) as error:
        print(repr(error))
