# copy: a search copies its whole state for each move, and settings are copied before they are merged.
import copy
from dataclasses import dataclass, field
from enum import Enum


class Kind(Enum):
    CRATE = 1
    BARREL = 2


@dataclass
class Item:
    kind: Kind
    weight: float
    labels: set = field(default_factory=set)


class Stack:
    def __init__(self, yard, position):
        self.yard, self.position, self.items = yard, position, []


class Yard:
    def __init__(self):
        self.stacks = [Stack(self, (i, i * 2)) for i in range(4)]
        self.history = []
        for i in range(8):
            self.stacks[i % 2].items.append(Item(Kind(i % 2 + 1), i * 1.5, {i, i + 1}))

    def moves(self):
        for source, stack in enumerate(self.stacks):
            for target in range(len(self.stacks)):
                if stack.items and source != target:
                    after = copy.deepcopy(self)
                    after.stacks[target].items.append(after.stacks[source].items.pop())
                    after.history.append((source, target))
                    yield after

    def imbalance(self):
        return sum(sum(item.weight for item in stack.items) ** 2 for stack in self.stacks)


def main():
    beam = [Yard()]
    for _ in range(10):
        beam = sorted((after for yard in beam for after in yard.moves()), key=Yard.imbalance)[:10]
    print(beam[0].imbalance(), beam[0].history, beam[0].stacks[0].yard is beam[0])
    defaults = {f"service{i}": {"ports": [80, 443 + i], "limits": {"cpu": 0.5, "retry": (1, 2, [4])}, "on": True} for i in range(12)}
    ports = 0
    for i in range(1200):
        settings = copy.deepcopy(defaults)
        settings[f"service{i % 12}"]["ports"].append(i)
        ports += sum(len(service["ports"]) for service in settings.values()) + len(copy.copy(beam[0]).stacks)
    print(ports)


main()
