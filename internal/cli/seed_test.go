package cli

import (
	"fmt"
	"testing"
)

func TestCommandLineHoldsTheDrawnSeed(t *testing.T) {
	a, seed := &app{args: []string{"measure", "--null", "9", "--", "-my file"}}, new(seedFlag)
	if got, want := a.commandLine(seed), "plexus measure --null 9 -- '-my file'"; got != want {
		t.Errorf("with no seed drawn, got %s, want %s", got, want)
	}
	drawn := seed.or(nil)
	if again := seed.or(nil); again != drawn {
		t.Errorf("drew %d and then %d", drawn, again)
	}
	if got, want := a.commandLine(seed), fmt.Sprintf("plexus measure --null 9 --seed %d -- '-my file'", drawn); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
