# eval and exec reached through another name work if the code names no variable of the caller.
width = 3
def apply(function, *args):
    return function(*args)

print(apply(eval, "width * 2 + len('ab')"))
print(apply(eval, "[n * width for n in range(3)]"))
apply(exec, "args = 4\nimport math\nprint(args, math.floor(1.5))\ndel args")
print("math" in globals())
try:
    apply(eval, "nowhere")
except NameError as e:
    print(e)

# Otherwise there is an error, never the global of the same name.
function = hidden = "global"
def inlined(run):
    def inner(hidden):
        print(run("width"))
        return run("hidden")
    return inner("local")

for attempt in (lambda: apply(eval, "function") is eval, lambda: inlined(eval) == "local",
                lambda: "args" in apply(eval, "locals()"), lambda: "args" in apply(eval, "dir()")):
    try:
        print(attempt())
    except RuntimeError as e:
        print("optimised away" in str(e))
