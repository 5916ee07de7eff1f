# A descriptor that has __set__ but no __get__ leaves reading to the instance, also at a site that has a cache.
class Checked:
    def __set__(self, instance, value):
        vars(instance)["size"] = int(value)


class Deleting:
    def __delete__(self, instance):
        pass


class Box:
    size = Checked()
    label = Deleting()

    def read(self):
        return [value if isinstance(value, int) else type(value).__name__ for value in (self.size, self.label)]


for given in "1", "2", None, "3":
    box = Box()
    if given:
        box.size = given
        vars(box)["label"] = 0
    print(box.read())
Checked.__get__ = lambda self, instance, owner: -1
print(box.read())
