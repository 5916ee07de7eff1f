def attempt(source):
    try:
        exec(source)
    except Exception as e:
        print(type(e).__name__, e)

class P:
    __slots__ = ("x", "__y")
class Q:
    __slots__ = ("x", "__y")
class R:
    __slots__ = "x"
class Open(P):
    pass
p = P()
attempt("p.x")
p.x = 1
attempt("p.z = 1")
attempt("del p.x; del p.x")
print(P._P__y, P.x.__objclass__, hasattr(p, "__dict__"), vars(Open()))
attempt("class X(P, R): pass")
attempt("class X:\n __slots__ = 'a',\n a = 1")
attempt("class X(int): __slots__ = 'a',")
attempt("class X: __slots__ = '1',")
attempt("p.__class__ = R")
attempt("p.__class__ = int")
attempt("(1).__class__ = bool")

class Cat:
    def speak(self): return "meow"
    def __len__(self): return 1
class Dog:
    def speak(self): return "woof"
    def __len__(self): return 2
class Pet(Cat): pass
class Puppy(Pet): pass
pet = Puppy()
pet.name = "Rex"
for base in Cat, Dog, Cat:
    Pet.__bases__ = (base,)
    print(pet.speak(), len(pet), Cat.__subclasses__())
for cls in Dog, Cat:
    pet.__class__ = cls
    print(pet.speak(), pet.name)
attempt("Pet.__bases__ = (Puppy,)")
attempt("Pet.__bases__ = ()")
attempt("Pet.__bases__ = (Cat, Cat)")
print(Puppy.__mro__)
pet.__dict__ = {"age": 3}
print(pet.age, [n for n in dir(pet) if n[0] != "_"])
attempt("int.x = 1")
attempt("Cat.__dict__['x'] = 1")
