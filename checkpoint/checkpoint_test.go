package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"example.org/plexus/model"
	"example.org/plexus/model/bondswitch"
	"example.org/plexus/model/classic"
)

func instance(t testing.TB, layers ...model.Settings) *model.Instance {
	short := model.Settings{"rings": "16", "melt-steps": "200", "steps": "200", "t-start": "1", "t-end": "0.01", "t-step": "1"}
	in, err := bondswitch.Model.Configure("", append([]model.Settings{short}, layers...)...)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// stopAfter returns a run, and a context that is cancelled at its given moment.
func stopAfter(t *testing.T, moments int, seed uint64) (context.Context, model.Run) {
	ctx, cancel := context.WithCancel(t.Context())
	t.Cleanup(cancel)
	return ctx, model.Run{Seed: seed, Watch: func(model.Moment) error {
		if moments--; moments == 0 {
			cancel()
		}
		return nil
	}}
}

func TestStoppedRunsEndTheSame(t *testing.T) {
	in, statistics := instance(t), []string{"ring_size_variance"}
	want, wantHistory, err := Generate(t.Context(), in, model.Run{Seed: 5}, Options{Statistics: statistics})
	if err != nil || len(wantHistory) != 4 {
		t.Fatal(wantHistory, err)
	}
	options := Options{Path: filepath.Join(t.TempDir(), "run"), AnySeed: true, Statistics: statistics}
	for stops := 0; ; stops++ {
		ctx, run := stopAfter(t, 1, 5+uint64(stops)) // only the first seed counts
		got, history, err := Generate(ctx, in, run, options)
		if errors.Is(err, context.Canceled) && stops < 100 {
			continue
		}
		if err != nil || stops < 5 {
			t.Fatalf("after %d stops: %v", stops, err)
		}
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(history, wantHistory) {
			t.Errorf("got %v and %v, want %v and %v", got.Figures, history, want.Figures, wantHistory)
		}
		return
	}
}

func TestRefusesAndLeavesAlone(t *testing.T) {
	good, err := os.ReadFile("testdata/format1.checkpoint")
	if err != nil {
		t.Fatal(err)
	}
	flipped := bytes.Clone(good)
	flipped[len(flipped)-100] ^= 1
	for _, c := range []struct {
		content  []byte
		settings model.Settings
		seed     uint64
		want     string
	}{
		{good, model.Settings{"k-bond": "2"}, 5, "k-bond is 1 there and 2 here"},
		{good, nil, 6, "the seed is 5 there and 6 here"},
		{flipped, nil, 5, "damaged"},
		{good[:len(good)/2], nil, 5, "damaged"},
		{good[:20], nil, 5, "damaged"},
		{nil, nil, 5, "not a checkpoint"},
		{[]byte("a year's lab notes, and more\n"), nil, 5, "not a checkpoint"},
		{bytes.Replace(good, []byte("checkpoint 1"), []byte("checkpoint 2"), 1), nil, 5, "format 2"},
	} {
		path := filepath.Join(t.TempDir(), "run")
		if err := os.WriteFile(path, c.content, 0o666); err != nil {
			t.Fatal(err)
		}
		_, _, err := Generate(t.Context(), instance(t, c.settings), model.Run{Seed: c.seed}, Options{Path: path})
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), c.want) || !bytes.Equal(after, c.content) {
			t.Errorf("got %v, want %q and the file untouched", err, c.want)
		}
	}
}

func TestRefusesAnotherStartingNetwork(t *testing.T) {
	options := Options{Path: filepath.Join(t.TempDir(), "run")}
	for seed := range uint64(2) {
		start, err := instance(t).Generate(t.Context(), model.Run{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		_, _, err = Generate(t.Context(), instance(t, model.Settings{"from": "start.json"}), model.Run{From: start.Network}, options)
		if refused := strings.Contains(fmt.Sprint(err), "starting network has changed"); refused != (seed == 1) {
			t.Errorf("network %d: %v", seed, err)
		}
	}
}

func TestRefusesAModelThatCannotResume(t *testing.T) {
	in, _ := classic.Voronoi.Configure("")
	if _, _, err := Generate(t.Context(), in, model.Run{}, Options{Path: filepath.Join(t.TempDir(), "run")}); !strings.Contains(fmt.Sprint(err), "cannot resume") {
		t.Errorf("got %v", err)
	}
}

// The fixture was stopped in its third stage.
func TestResumesFormat1(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	share := 0.0
	options := Options{Path: filepath.Join(folder, "format1.checkpoint"), AnySeed: true, Resumed: func(s float64) { share = s }}
	result, history, err := Generate(t.Context(), instance(t), model.Run{}, options)
	if err != nil {
		t.Fatal(err)
	}
	if trials := history.Column("trials"); share != 0.64 || result.Network.Origin.Seed != 5 || !reflect.DeepEqual(trials, []float64{200, 400, 600, 800}) {
		t.Errorf("resumed at %g with seed %d; stages ended at %v", share, result.Network.Origin.Seed, trials)
	}
}

func FuzzParse(f *testing.F) {
	good, _ := os.ReadFile("testdata/format1.checkpoint")
	f.Add(good)
	f.Add([]byte(signature + "1\n"))
	f.Fuzz(func(t *testing.T, content []byte) {
		if _, _, err := parse(content); err == nil && !bytes.Equal(content, good) {
			t.Error("accepted a changed file")
		}
	})
}
