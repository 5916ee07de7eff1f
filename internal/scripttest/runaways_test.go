package scripttest_test

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coil/coil"
	"github.com/coil/coil/internal/golden"
)

// stuckClock never lets a wait end. It ends the run in its place, as a deadline would.
type stuckClock struct{ cancel func() }

func (stuckClock) Now() time.Time { return time.Unix(0, 0) }

func (c stuckClock) After(time.Duration) <-chan time.Time {
	c.cancel()
	return nil
}

// TestRunaways runs testdata/limits, where each script's first line lists how it may end: "ok", the
// name of an exception, "memory", or "timeout", for which the step limit stands in.
func TestRunaways(t *testing.T) {
	for _, file := range golden.Glob(t, "../../testdata/limits/*.py") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			source := golden.Read(t, file)
			header, _, _ := strings.Cut(source, "\n")
			allowed := strings.Split(strings.TrimPrefix(strings.TrimSpace(header), "# expect: "), "|")
			limits := coil.Limits{Memory: 32 << 20, Steps: 30e6}
			if slices.Contains(allowed, "timeout") {
				limits.Steps = 1e6
			}
			if got, err := outcome(t, source, limits); !slices.Contains(allowed, got) {
				t.Errorf("ended with %s (%.300v), want %s", got, err, header)
			}
		})
	}
}

func outcome(t *testing.T, source string, limits coil.Limits) (string, error) {
	t.Helper()
	program, err := coil.Compile("runaway.py", source)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = coil.New(coil.WithLimits(limits), coil.WithClock(stuckClock{cancel})).Run(ctx, program)
	limit, isLimit := errors.AsType[*coil.LimitError](err)
	raised, isRaised := errors.AsType[*coil.Exception](err)
	switch {
	case err == nil:
		return "ok", nil
	case errors.Is(err, context.Canceled), isLimit && limit.Resource == "step":
		return "timeout", err
	case isLimit:
		return limit.Resource, err
	case isRaised:
		return raised.Type, err
	}
	return "a failure", err
}
