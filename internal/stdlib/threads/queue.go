package threads

// A queue is a line of threads, linked through the threads themselves. A thread is in at most one.
type queue struct{ first, last *thread }

func (q *queue) add(th *thread, atFront bool) {
	th.in = q
	switch {
	case q.first == nil:
		q.first, q.last = th, th
	case atFront:
		th.next, q.first.prev, q.first = q.first, th, th
	default:
		th.prev, q.last.next, q.last = q.last, th, th
	}
}

func (th *thread) leaveQueue() {
	q := th.in
	if q == nil {
		return
	}
	if th.prev == nil {
		q.first = th.next
	} else {
		th.prev.next = th.next
	}
	if th.next == nil {
		q.last = th.prev
	} else {
		th.next.prev = th.prev
	}
	th.in, th.prev, th.next = nil, nil, nil
}

// timers is a heap.Interface of the threads whose wait has a deadline.
type timers []*thread

func (h *timers) Len() int { return len(*h) }

func (h *timers) Less(i, j int) bool {
	a, b := (*h)[i], (*h)[j]
	return a.wait.deadline < b.wait.deadline || a.wait.deadline == b.wait.deadline && a.serial < b.serial
}

func (h *timers) Swap(i, j int) {
	a, b := (*h)[i], (*h)[j]
	(*h)[i], (*h)[j], a.timer, b.timer = b, a, j+1, i+1
}

func (h *timers) Push(x any) {
	th := x.(*thread)
	*h = append(*h, th)
	th.timer = len(*h)
}

func (h *timers) Pop() any {
	last := len(*h) - 1
	th := (*h)[last]
	(*h)[last], *h, th.timer = nil, (*h)[:last], 0
	return th
}
