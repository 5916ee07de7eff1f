# Test runners read the parameters and first line of every frame in a traceback, inlined functions included.
import inspect


def outer():
    def divide(a, b):
        quotient = a / b
        return quotient

    return divide(1, 0)


try:
    outer()
except ZeroDivisionError:
    code = inspect.trace()[-1].frame.f_code
    print(code.co_qualname, code.co_firstlineno, code.co_varnames, code.co_flags, inspect.getargs(code))
    print(inspect.getsource(code))
