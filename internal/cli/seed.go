package cli

import (
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"example.org/plexus/internal/text"
	"example.org/plexus/model"
)

// A seedFlag is --seed.
type seedFlag struct {
	value uint64
	given bool // by the user
	drawn bool // by [seedFlag.or]
}

func addSeedFlag(cmd *cobra.Command) *seedFlag {
	s := new(seedFlag)
	cmd.Flags().Var(s, "seed", "fix the random numbers with seed `N` (default a fresh seed, which is shown)")
	return s
}

func (s *seedFlag) Set(value string) (err error) {
	s.value, err = model.ParseSeed(value)
	s.given = true
	return err
}

func (s *seedFlag) String() string { return "" }
func (s *seedFlag) Type() string   { return "int" }

// or returns the flag's seed, or else the stored one if that is not nil, or else
// a fresh one, which is the same at each call.
func (s *seedFlag) or(stored *uint64) uint64 {
	switch {
	case s.given:
	case stored != nil:
		return *stored
	case !s.drawn:
		s.value, s.drawn = model.FreshSeed(), true
	}
	return s.value
}

// commandLine returns the shell command that gives this one's results again: as
// it was typed, with the seed if one was drawn. seed is nil if the command has none.
func (a *app) commandLine(seed *seedFlag) string {
	words := append([]string{"plexus"}, a.args...)
	if seed != nil && seed.drawn {
		end := slices.Index(words, "--") // only files follow it
		if end < 0 {
			end = len(words)
		}
		words = slices.Insert(words, end, "--seed", strconv.FormatUint(seed.value, 10))
	}
	return text.Command(words...)
}
