from .tools import pairs


class Client:
    def __init__(self, hook=None):
        self.hook = hook

    async def send(self):
        pairs([])  # want: discarded-generator


async def save():
    pass


def connect() -> Client:
    return Client()
