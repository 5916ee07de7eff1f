package main

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/coil/coil"
)

func TestAnApprovalSurvivesARestart(t *testing.T) {
	var transcript strings.Builder
	dir, first, second := t.TempDir(), new(desk), new(desk)
	for _, tools := range []*desk{first, second} {
		if _, err := work(t.Context(), cannedModel, tools, dir, "Book.", &transcript); !errors.Is(err, coil.ErrSuspend) {
			t.Fatal(err)
		}
	}
	if *first != *second || first.request != "Book 2 seats to Faro?" {
		t.Fatalf("it asked %v, and then %v", first, second)
	}
	got, err := work(t.Context(), cannedModel, &desk{approved: first.waiting}, dir, "", &transcript)
	if err != nil || got != "Done: Faro is warmest, booking "+first.waiting+"." {
		t.Fatalf("got %q, %v", got, err)
	}
	for _, part := range []string{"async def forecast(city: str) -> Forecast:", "'seats'; the signature is book(city: str, seats: int) -> str"} {
		if !strings.Contains(transcript.String(), part) {
			t.Errorf("the model was not told %q:\n%s", part, &transcript)
		}
	}
}

func TestTheModelIsToldOfALimit(t *testing.T) {
	greedy := func(_ context.Context, conversation []string) (string, error) {
		if len(conversation) == 1 {
			return "```python\n[0] * 10**9\n```", nil
		}
		return conversation[2], nil
	}
	if got, err := work(t.Context(), greedy, new(desk), t.TempDir(), "Book.", io.Discard); err != nil || !strings.Contains(got, "memory limit") {
		t.Fatalf("got %q, %v", got, err)
	}
}
