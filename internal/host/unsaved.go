package host

// unsaved is what the script has written to files, and the host cannot see yet.
type unsaved struct {
	save func()
	lost error
}

// SaveFilesWith sets what SaveFiles calls, which may be nil.
func (h *Host) SaveFilesWith(save func()) { h.unsaved.save = save }

// SaveFiles makes the files hold all that the script has written. It must be called before a wait, and
// before any of the host's functions runs.
func (h *Host) SaveFiles() {
	if h.unsaved.save != nil {
		h.unsaved.save()
	}
}

// ReportLoss is how a cleanup says that something which the script wrote could not be saved.
func (h *Host) ReportLoss(err error) { h.unsaved.lost = err }

// TakeLoss returns what ReportLoss was given during End. A run must fail with it, even one that asked
// to exit with status 0.
func (h *Host) TakeLoss() (err error) {
	err, h.unsaved.lost = h.unsaved.lost, nil
	return err
}
