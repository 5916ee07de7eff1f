# A task scheduler simulation: polymorphic method calls, linked queues, flags and super().
class Message:
    def __init__(self, kind, payload):
        self.kind = kind
        self.payload = payload
        self.next = None


class Mailbox:
    def __init__(self):
        self.head = self.tail = None

    def put(self, message):
        message.next = None
        if self.tail is None:
            self.head = message
        else:
            self.tail.next = message
        self.tail = message

    def take(self):
        message = self.head
        self.head = message.next
        if self.head is None:
            self.tail = None
        return message

    def is_empty(self):
        return self.head is None


class Task:
    def __init__(self, kernel, priority):
        self.kernel = kernel
        self.priority = priority
        self.mailbox = Mailbox()
        self.held = False
        self.turns = 0
        kernel.tasks.append(self)

    def is_ready(self):
        return not self.held and not self.mailbox.is_empty()

    def run(self, message):
        assert isinstance(message, Message)
        self.turns += 1


class Clock(Task):
    def __init__(self, kernel, target):
        super().__init__(kernel, 0)
        self.target = target
        self.noise = 1

    def run(self, message):
        super().run(message)
        self.noise = (self.noise >> 1) ^ (0xB400 if self.noise & 1 else 0)
        self.target.held = self.noise & 7 == 0
        self.kernel.send(self.target, Message("job", [self.noise & 15, 0, 0]))
        self.kernel.send(self, message)


class Worker(Task):
    def __init__(self, kernel, devices):
        super().__init__(kernel, 1)
        self.devices = devices

    def run(self, message):
        super().run(message)
        data = message.payload
        for i in range(1, len(data)):
            data[i] = (data[i - 1] * 3 + 1) % 26
        message.kind = "write" if data[-1] % 3 else "read"
        self.kernel.send(self.devices[data[0] % len(self.devices)], message)


class Device(Task):
    def __init__(self, kernel):
        super().__init__(kernel, 2)
        self.stored = 0

    def run(self, message):
        super().run(message)
        if message.kind == "write":
            self.stored += message.payload[-1]
        elif message.kind == "read":
            self.stored //= 2


class Kernel:
    def __init__(self):
        self.tasks = []
        self.sent = 0

    def send(self, task, message):
        self.sent += 1
        task.mailbox.put(message)

    def run(self, turns):
        self.tasks.sort(key=lambda task: -task.priority)
        for _ in range(turns):
            for task in self.tasks:
                if task.is_ready():
                    task.run(task.mailbox.take())
                    break


def main():
    kernel = Kernel()
    devices = [Device(kernel) for _ in range(3)]
    kernel.send(Clock(kernel, Worker(kernel, devices)), Message("tick", None))
    kernel.run(480000)
    print(kernel.sent, [task.turns for task in kernel.tasks], [device.stored for device in devices])


main()
