# An f-string formats numbers straight into its result.
import zlib

numbers = [0, -7, 255, 2**63 - 1, -(2**63), 2**70, True, 0.0, -0.0, 0.125, 0.375, 2.5, 0.005, 1e-7, 999.9996, -1.005, 1e15 + 0.5, 1e300]
for n in numbers + [float("inf"), float("nan")]:
    print(f"{n}|é{n:.2f}|{n:08.3f}|{n:.0f}|{n:>9,.1f}|{n:*^+12}|{n:·<5}"[:150], len(f"é{n:6}{n}"), f"{n:.15f}"[:40])
print(zlib.crc32(" ".join(f"{i / 64:.2f} {i * 0.001:.2f} {i * 1e11 / 7:.4f} {i / 2:.0f}" for i in range(3000)).encode()))
long = "x" * 200
print(f"{1:03}{long}{2.5:.2f}"[-8:], f"{1e300:.1f}{3:x}"[-6:], f"{f'{4:02}-{5:b}':>9}{6 if long else 7:o}", f"{65:c}{'ab':^6}{'é':>3}{'abc':.2}")
for bad in "text", 1.5, None:
    try:
        print(f"{1}{bad:d}{print('not reached')}")
    except (TypeError, ValueError) as e:
        print(e)


def pausing():
    yield f"{1.25:.1f} {(yield 'first'):03d} {2}"


g = pausing()
print(next(g), g.send(9))
