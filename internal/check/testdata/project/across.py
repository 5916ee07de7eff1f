import library
import library.tools as tools
from library import Client, connect, keep, save
from library.tools import flatten, pairs, register


async def main(names, out):
    save()  # want: missing-await
    library.jobs.save()  # want: missing-await
    connect().send()  # want: missing-await
    library.tools.pairs(names)  # want: discarded-generator
    both = pairs(names)
    print(list(both), list(both))  # want: exhausted-generator
    out.extend(flatten((x + each for x in names) for each in names))
    for name in names:
        keep(lambda: name)  # want: late-binding
        tools.remember(lambda: name)  # want: late-binding
        out.append(Client(lambda: name))  # want: late-binding
        await Client(lambda: name).send()
        register(lambda: name)
