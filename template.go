package coil

import "github.com/coil/coil/internal/bind"

// A Template is an Instance as it once was, from which copies are made far more cheaply than by running its programs
// again. It never changes, so any number of goroutines may use it at once.
type Template struct {
	frozen   *bind.Template
	settings settings
}

// Template freezes all of the instance's state. The instance can still be used, and nothing that it does then
// reaches the Template. The error names whatever cannot be copied, such as an open file.
//
// The copies share the funcs that were Set and what the options were given, such as writers, so those must be safe for as
// many goroutines as use the copies, or be replaced in each.
func (in *Instance) Template() (*Template, error) {
	s := in.session()
	frozen, err := s.Template()
	if err != nil {
		return nil, err
	}
	tmpl := &Template{frozen: frozen}
	tmpl.settings.inherit(&s.API.(*boundary).settings)
	return tmpl, nil
}

// New makes a copy, which sees no change made by any other. It has the options of the Template's instance, and then
// these. A copy draws its own random numbers, unless they follow from a seed. Set can replace a host function in it,
// under every name that the script has given that function.
func (t *Template) New(options ...Option) *Instance {
	b := new(boundary)
	b.settings.inherit(&t.settings)
	return &b.start(options, t.frozen).instance
}

// inherit takes over other settings, but for the defaults that serve one instance.
func (s *settings) inherit(from *settings) {
	s.host.Configure(&from.host)
	s.limits, s.report, s.noJIT = from.limits, from.report, from.noJIT
	if from.host.Stdin == &from.noInput {
		s.host.Stdin = nil
	}
	if from.host.Clock == &from.clock {
		s.host.Clock = nil
	}
}
