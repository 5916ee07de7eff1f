from hashlib import scrypt

print(scrypt(b"", salt=b"", n=16, r=1, p=1).hex())
print(scrypt(b"password", salt=b"salt", n=64, r=3, p=2, dklen=33).hex())
for wrong in {"n": 3}, {"r": 0}, {"p": 0}, {"n": 1 << 20}, {"dklen": 0}, {"maxmem": 100}:
    try:
        scrypt(b"", **{"salt": b"", "n": 4, "r": 2, "p": 1} | wrong)
    except ValueError:
        print("refused", wrong)
