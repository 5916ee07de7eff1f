package coil_test

import (
	"testing"
	"time"

	"github.com/coil/coil"
)

func TestRandomnessRepeatsOnlyUnderASeed(t *testing.T) {
	for _, draw := range []string{
		"random.random()", "random.Random().random()", "random.SystemRandom().random()", "os.urandom(8)", "uuid.uuid4()",
		"secrets.token_hex()", "secrets.randbelow(2**64)",
	} {
		run := func(options ...coil.Option) string {
			return mustRun(t, coil.New(options...), "import os, random, secrets, uuid\n"+draw).String()
		}
		if first := run(); first == run() || run(coil.WithSeed(0)) == run(coil.WithSeed(1)) {
			t.Errorf("%s gave the same twice", draw)
		}
		equal(t, run(coil.WithSeed(0)), run(coil.WithSeed(0)))
	}
}

func TestASeedKeepsItsNumbers(t *testing.T) {
	shows(t, coil.New(coil.WithSeed(7)), [2]string{"import os, random; random.random(), os.urandom(4).hex()", "(0.7394779130019926, '8185a5f8')"})
}

func TestSecrets(t *testing.T) {
	shows(t, coil.New(),
		[2]string{"from secrets import *; len(token_bytes()), len(token_hex(5)), len(token_urlsafe(16)), token_bytes(0)", "(32, 10, 22, b'')"},
		[2]string{"sorted({randbelow(3) for _ in range(200)}), sorted({randbits(1) for _ in range(200)})", "([0, 1, 2], [0, 1])"},
		[2]string{"choice('a'), compare_digest('a', 'a'), set(token_urlsafe(999)) & set('+/=')", "('a', True, set())"},
		[2]string{"randbelow(0)", "ValueError: Upper bound must be positive."},
	)
}

func TestTheDefaultClockIsTheSystemsInUTC(t *testing.T) {
	shows(t, newInstance(t, globals{"began": time.Now()}),
		[2]string{"import datetime, time; -0.01 < time.time() - began.timestamp() < 600", "True"},
		[2]string{"datetime.datetime.now().astimezone().tzname(), time.get_clock_info('time').resolution", "('UTC', 0.001)"},
		[2]string{"time.time_ns() % 1000, time.perf_counter() < time.perf_counter()", "(0, True)"},
		[2]string{`
def slept(clock, seconds):
    start = clock()
    time.sleep(seconds)
    return clock() - start >= seconds
all(slept(clock, n / 10_000) for clock in (time.time, time.monotonic) for n in (1, 5, 10, 15, 20))`, "True"},
	)
}
