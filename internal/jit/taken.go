package jit

// TakenExits returns the exits by which the unit has been left for a wrong guess or the like.
func (u *Unit) TakenExits() (taken []*Exit) {
	for _, point := range u.exits {
		if exit := point.State.(*Exit); exit.Taken > 0 {
			taken = append(taken, exit)
		}
	}
	return taken
}
