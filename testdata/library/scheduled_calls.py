import sched

now = 0


def wait(delay):
    global now
    now += delay


plan = sched.scheduler(lambda: now, wait)
for delay, priority, name in (5, 2, "b"), (5, 1, "a"), (9, 0, "c"), (5, 2, "b again"):
    plan.enter(delay, priority, lambda name: print(now, name), (name,))
plan.cancel(plan.enterabs(1, 0, print))
print([event.argument for event in plan.queue], plan.run(blocking=False))
print(plan.run(), plan.empty())
