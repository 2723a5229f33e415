//go:build !race

package classic

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
	"example.org/plexus/network"
)

func TestCopiesThatCannotFitAreRefused(t *testing.T) {
	edges := []graph.Edge{{U: 0, V: 1}, {U: 2, V: 3}, {U: 4, V: 5}}
	small, large := testenv.Must(network.FromEdges(6, edges)), testenv.Must(network.FromEdges(15e6, edges))
	var pages int
	statm, _ := os.ReadFile("/proc/self/statm")
	var old syscall.Rlimit
	if _, err := fmt.Sscan(string(statm), &pages); err != nil || syscall.Getrlimit(syscall.RLIMIT_AS, &old) != nil {
		t.Skip("the address space cannot be measured")
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: uint64(pages*os.Getpagesize() + 2e8), Max: old.Max}); err != nil {
		t.Skip(err)
	}
	defer syscall.Setrlimit(syscall.RLIMIT_AS, &old)
	for _, m := range []model.Model{Rewire, Sticky} {
		instance, _ := m.Configure("", model.Settings{"from": "it"})
		if _, err := instance.Generate(t.Context(), model.Run{From: large}); !strings.Contains(fmt.Sprint(err), "more than this process can have") {
			t.Errorf("%s of a large network: got %v", m.Info().Name, err)
		}
		if _, err := instance.Generate(t.Context(), model.Run{From: small}); err != nil {
			t.Errorf("%s of a small network: %v", m.Info().Name, err)
		}
	}
}
