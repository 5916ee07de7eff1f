# An exception thrown into a delegate gets the context of the handler that awaits it, fresh delegate or not.
class Pause:
    def __await__(self): yield
async def pause(): await Pause()
async def direct():
    try: raise KeyError
    except KeyError: await Pause()
async def named():
    inner = pause()
    try: raise KeyError
    except KeyError: await inner
for make in direct, named:
    c = make()
    c.send(None)
    try: c.throw(ValueError())
    except ValueError as e: print(repr(e.__context__))
