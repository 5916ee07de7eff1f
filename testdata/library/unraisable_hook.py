# An exception that has nowhere to go reaches sys.unraisablehook.
import sys


def numbers():
    try:
        yield 1
    finally:
        raise KeyError("late")


sys.unraisablehook = lambda report: print(report.exc_type, report.exc_value, report.err_msg.split(" <")[0])
for _ in numbers():
    break
sys.unraisablehook = sys.__unraisablehook__
print("done")
