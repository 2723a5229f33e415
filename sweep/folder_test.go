package sweep

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
)

func reference(t *testing.T) string {
	dir := t.TempDir()
	complete(t, dir, newToy(false, 20).plan(t, gridPlan), 1)
	return tables(t, dir)
}

func TestSameBytesHoweverShared(t *testing.T) {
	want := reference(t)
	for _, shards := range []int{0, 1, 3, 6, 7, 40} {
		m, dir := newToy(false, 20), t.TempDir()
		for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(shards) {
			tally := must(must(Open(t.Context(), dir, m.plan(t, gridPlan)))(t).Run(t.Context(), Work{Shard: Shard{i + 1, shards}}))(t)
			if tally.Done < 24/shards || tally.Done > 24/shards+1 {
				t.Errorf("shard %d of %d did %d of 24 runs", i+1, shards, tally.Done)
			}
		}
		if shards > 0 && m.runs.Load() != 24 {
			t.Errorf("%d shards did %d runs, want 24", shards, m.runs.Load())
		}
		complete(t, dir, m.plan(t, gridPlan), 2)
		if got := tables(t, dir); got != want || m.runs.Load() != 24 {
			t.Errorf("%d shards: %d runs, and tables\n%s", shards, m.runs.Load(), got)
		}
	}
}

func TestStoppedSweepRepeatsNothing(t *testing.T) {
	m, dir := newToy(false, 20), t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	m.onRun = func(n int64) {
		if n == 10 {
			stop()
		}
	}
	f := must(Open(ctx, dir, m.plan(t, gridPlan)))(t)
	tally, err := f.Run(ctx, Work{Workers: 1})
	if want := (Tally{Done: 9, Missing: 15}); !errors.Is(err, context.Canceled) || tally != want {
		t.Fatalf("stopped with %+v and %v", tally, err)
	}
	if got := must(f.Merge(t.Context()))(t).Tally; got != tally || len(rows(t, dir, PartialFile)) != 9 || strings.Contains(tables(t, dir), ResultsFile) {
		t.Errorf("an unfinished merge counted %+v and wrote\n%s", got, tables(t, dir))
	}
	complete(t, dir, m.plan(t, gridPlan), 2)
	if tables(t, dir) != reference(t) || m.runs.Load() != 25 {
		t.Errorf("after %d runs the tables are\n%s", m.runs.Load(), tables(t, dir))
	}
}

// A kill can cut a journal anywhere, and a power cut can leave zeros in it.
func TestJournalDamagedAtAnyByte(t *testing.T) {
	const plan = "seed = 1\nreplicates = 3\nstatistics = ['edges']"
	m, dir := newToy(false, 20), t.TempDir()
	complete(t, dir, m.plan(t, plan), 1)
	want := tables(t, dir)
	path := must(filepath.Glob(filepath.Join(dir, journalFolder, "*.log")))(t)[0]
	whole := must(os.ReadFile(path))(t)
	f := must(Open(t.Context(), dir, m.plan(t, plan)))(t)
	runs := bytes.IndexByte(whole, '\n') + 1 // where the heading ends
	for i := range whole {
		os.WriteFile(path, whole[:i], 0o666)
		if got, want := must(f.Status(t.Context()))(t).Done, bytes.Count(whole[min(runs, i):i], []byte("\n")); got != want {
			t.Fatalf("cut at %d: %d runs count, want %d", i, got, want)
		}
		damaged := bytes.Clone(whole)
		damaged[i] = 0
		os.WriteFile(path, damaged, 0o666)
		if got := must(f.Status(t.Context()))(t).Done; i < runs-1 && got != 3 || i >= runs-1 && got != 2 && (got != 1 || whole[i] != '\n') {
			t.Fatalf("zero at %d: %d runs count", i, got)
		}
	}
	os.WriteFile(path, whole[:len(whole)-9], 0o666)
	complete(t, dir, m.plan(t, plan), 1)
	if tables(t, dir) != want || m.runs.Load() != 4 {
		t.Errorf("after %d runs the tables are\n%s", m.runs.Load(), tables(t, dir))
	}
}

func FuzzLine(f *testing.F) {
	f.Add(line{3, 14, done, []byte(`{"final":{"values":"1,,2"}}`)}.encode())
	f.Add([]byte("0 -1 0 done {}\n"))
	f.Fuzz(func(t *testing.T, b []byte) {
		if l, ok := decodeLine(b); ok {
			if again, ok := decodeLine(l.encode()); !ok || again.point != l.point || again.replicate != l.replicate || l.replicate < 1 {
				t.Errorf("%q reads as %+v, then as %+v", b, l, again)
			}
		}
	})
}

func TestRivalsAgreeOnOneSeed(t *testing.T) {
	unseeded := strings.Replace(gridPlan, "seed = 5", "", 1)
	m, dir := newToy(false, 20), t.TempDir()
	var rivals []*Folder
	for range 4 { // all find the folder empty, and draw their own seeds
		rivals = append(rivals, must(Open(t.Context(), dir, m.plan(t, unseeded)))(t))
	}
	stranger := must(Open(t.Context(), dir, m.plan(t, "replicates = 2")))(t)
	var group sync.WaitGroup
	for _, f := range rivals {
		group.Go(func() {
			_, errRun := f.Run(t.Context(), Work{})
			if _, err := f.Merge(t.Context()); errRun != nil || err != nil {
				t.Error(errRun, err)
			}
		})
	}
	group.Wait()
	_, err := stranger.Run(t.Context(), Work{})
	wantError(t, err, "belongs to another plan")
	alone := t.TempDir()
	complete(t, alone, rivals[0].Plan(), 1)
	if tables(t, dir) != tables(t, alone) {
		t.Errorf("together the tables are\n%s", tables(t, dir))
	}
}

func TestReplicatesExtend(t *testing.T) {
	m, dir := newToy(false, 20), t.TempDir()
	fewer := m.plan(t, gridPlan)
	fewer.Replicates = 2
	complete(t, dir, fewer, 2)
	before := rows(t, dir, ResultsFile)
	if err := must(Open(t.Context(), dir, m.plan(t, gridPlan)))(t).Prepare(t.Context()); err != nil {
		t.Fatal(err)
	}
	if got := tables(t, dir); !strings.HasPrefix(got, PartialFile) || strings.Contains(got, SummaryFile) {
		t.Errorf("a plan that has grown still shows\n%s", got)
	}
	complete(t, dir, m.plan(t, gridPlan), 2)
	after, seeds := rows(t, dir, ResultsFile), map[string]bool{}
	for _, row := range after {
		seeds[row["seed"]] = true
	}
	for i, row := range before {
		if !reflect.DeepEqual(row, after[i/2*4+i%2]) {
			t.Errorf("row %v has changed", row)
		}
	}
	complete(t, dir, fewer, 2) // asking for fewer loses none
	if tables(t, dir) != reference(t) || m.runs.Load() != 24 || len(seeds) != 24 {
		t.Errorf("after %d runs with %d seeds the tables are\n%s", m.runs.Load(), len(seeds), tables(t, dir))
	}
}

func TestRowsRemakeTheirNetworks(t *testing.T) {
	m, dir := newToy(false, 20), t.TempDir()
	plan := m.plan(t, "networks = true\n"+gridPlan)
	complete(t, dir, plan, 2)
	for _, row := range rows(t, dir, ResultsFile) {
		instance := must(plan.Instance(model.Settings{"nodes": row["nodes"], "links": row["links"]}, nil))(t)
		again := must(instance.Generate(t.Context(), model.Run{Seed: must(model.ParseSeed(row["seed"]))(t)}))(t)
		kept, _, err := netfile.Read(t.Context(), filepath.Join(dir, row["network"]), netfile.Options{})
		if err != nil || digest(kept) != digest(again.Network) || row["measured_nodes"] != row["nodes"] ||
			row["edges"] != strconv.Itoa(again.Network.Graph.Edges()) || number(row["luck"]) != again.Figures[0].Value {
			t.Errorf("row %v is not its seed's network (%v)", row, err)
		}
	}
	if stages := rows(t, dir, stagesFile); len(stages) != 48 || stages[1]["half"] != "2" || stages[1]["edges"] != rows(t, dir, ResultsFile)[0]["edges"] {
		t.Errorf("stages are %v", stages)
	}
}

func TestFailuresAreRecorded(t *testing.T) {
	m, dir := newToy(false, 20), t.TempDir()
	plan := m.plan(t, "seed = 1\nreplicates = 2\n[grid]\ntrouble = ['error', 'none', 'panic']")
	complete(t, dir, plan, 2)
	summary := complete(t, dir, plan, 2)
	if summary.Tally != (Tally{Done: 2, Failed: 4}) || len(summary.Failures) != 4 || m.runs.Load() != 6 {
		t.Errorf("%+v after %d runs", summary.Status, m.runs.Load())
	}
	all := rows(t, dir, ResultsFile)
	if all[0]["error"] != "'=it broke,\n\"badly\"" || all[0]["edges"] != "" || all[2]["error"] != "" || all[4]["error"] != "internal error: out of range" {
		t.Errorf("rows are %q", all)
	}
	f := must(Open(t.Context(), dir, plan))(t)
	if left, retried := must(f.Unfinished(t.Context(), Work{Shard: Shard{Count: 9}}))(t), must(f.Unfinished(t.Context(), Work{Shard: Shard{Count: 9}, Retry: true}))(t); left != nil || len(retried) != 4 {
		t.Errorf("unfinished shards are %v, or %v with the failed", left, retried)
	}
	if tally := must(f.Run(t.Context(), Work{Retry: true}))(t); tally != (Tally{Failed: 4}) {
		t.Errorf("retried %+v", tally)
	}
}

func TestIdentity(t *testing.T) {
	m, dir := newToy(false, 20), t.TempDir()
	complete(t, dir, m.plan(t, "seed = 1\n[parameters]\nnodes = 50\n[grid]\nlinks = [10, 20]"), 1)
	for plan, want := range map[string]string{
		"replicates = 9\npreset = 'big'\n[grid]\nlinks = [1e1, 20.0]": "",
		"seed = 2\npreset = 'big'\n[grid]\nlinks = [10, 20]":          "its seed is 1, not 2",
		"[grid]\nlinks = [10, 20]":                                    "its nodes is 50, not 12",
		"preset = 'big'\n[grid]\nlinks = [20, 10]":                    "its links is 10, not 20",
		"preset = 'big'": "its grid is 2 of links, not unset",
		"statistics = ['edges']\npreset = 'big'\n[grid]\nlinks = [10, 20]": "not edges",
		"networks = true\npreset = 'big'\n[grid]\nlinks = [10, 20]":        "its networks is false, not true",
	} {
		if _, err := Open(t.Context(), dir, m.plan(t, plan)); want != "" {
			wantError(t, err, want)
		} else if err != nil {
			t.Errorf("%q: %v", plan, err)
		}
	}
}

func TestLaterReleases(t *testing.T) {
	const plan = "seed = 1\nreplicates = 2"
	dir := t.TempDir()
	complete(t, dir, newToy(false, 20).plan(t, plan), 1)
	gained := newToy(true, 20)
	if complete(t, dir, gained.plan(t, plan), 1); gained.runs.Load() != 0 {
		t.Error("a new parameter made the runs be done again")
	}
	_, err := Open(t.Context(), dir, gained.plan(t, plan+"\n[parameters]\ngained = 3"))
	wantError(t, err, "its gained is 7, not 3")
	_, err = Open(t.Context(), dir, newToy(true, 30).plan(t, plan))
	wantError(t, err, "its links is 20, not 30") // a changed default must not mix two ensembles

	os.WriteFile(filepath.Join(dir, journalFolder, manifestFile), []byte(`{"format": 2, "grid": 7}`), 0o666)
	_, err = Open(t.Context(), dir, nil)
	wantError(t, err, "from a newer plexus")
}

func TestReleasesMixOnlyIfTheyAgree(t *testing.T) {
	m, dir := newToy(false, 20), t.TempDir()
	as := func(release string, replicates int) *Folder {
		plan := m.plan(t, gridPlan)
		plan.Replicates = replicates
		f := must(Open(t.Context(), dir, plan))(t)
		f.release = release
		return f
	}
	must(as("v1.0.0", 2).Run(t.Context(), Work{}))(t)
	must(as("v1.0.0", 2).Merge(t.Context()))(t)
	before := tables(t, dir)

	m.drift = 1
	for _, shard := range []Shard{{}, {2, 3}} {
		if _, err := as("v2.0.0", 4).Run(t.Context(), Work{Shard: shard}); !errors.Is(err, ErrOtherRelease) || tables(t, dir) != before {
			t.Errorf("a release with other results got %v, and left\n%s", err, tables(t, dir))
		}
	}
	own := must(Open(t.Context(), dir, m.plan(t, strings.Replace(gridPlan, "replicates = 4", "", 1))))(t)
	own.release = "v2.0.0"
	must(own.Run(t.Context(), Work{}))(t)
	if got := must(own.Merge(t.Context()))(t); got.Done != 12 || got.Missing != 0 || tables(t, dir) != before {
		t.Errorf("it reads the folder as %+v", got.Status)
	}

	m.drift = 0
	must(as("v1.1.0", 3).Run(t.Context(), Work{}))(t)
	m.runs.Store(0)
	must(as("v1.1.0", 4).Run(t.Context(), Work{}))(t)
	if m.runs.Load() != 6 {
		t.Errorf("a release that had passed did %d runs, want 6", m.runs.Load())
	}
	if got := must(as("v1.1.0", 4).Merge(t.Context()))(t).Releases; !slices.Equal(got, []string{"v1.0.0", "v1.1.0"}) || tables(t, dir) != reference(t) {
		t.Errorf("releases %q made\n%s", got, tables(t, dir))
	}
}

func TestNetworksThatAPowerCutLeftShortAreMadeAgain(t *testing.T) {
	m, dir := newToy(false, 40), t.TempDir()
	plan := m.plan(t, "seed = 1\nreplicates = 4\nnetworks = true")
	complete(t, dir, plan, 1)
	paths := must(filepath.Glob(filepath.Join(dir, networksFolder, "*")))(t)
	want := must(os.ReadFile(paths[1]))(t)
	if err := errors.Join(os.Truncate(paths[0], 0), os.Truncate(paths[1], 512), os.Remove(paths[2])); err != nil {
		t.Fatal(err)
	}
	complete(t, dir, plan, 1)
	if got := must(os.ReadFile(paths[1]))(t); !bytes.Equal(got, want) || m.runs.Load() != 6 {
		t.Errorf("%d runs, want the 2 short ones again and not the one that was moved away", m.runs.Load())
	}
}

func TestEnsembleHasAFoldersSeeds(t *testing.T) {
	m, dir := newToy(false, 20), t.TempDir()
	complete(t, dir, m.plan(t, "seed = 9\nreplicates = 2"), 1)
	if got, want := strconv.FormatUint(Seeds(9, 2)[1], 10), rows(t, dir, ResultsFile)[1]["seed"]; got != want {
		t.Errorf("the second seed is %s, want %s", got, want)
	}
}

// The folder in testdata was stopped in the middle of its last run. It must never be rewritten.
func TestFormat1Opens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	f := must(Open(t.Context(), dir, nil))(t)
	if got := must(f.Merge(t.Context()))(t).Tally; got != (Tally{Done: 3, Missing: 1}) {
		t.Errorf("it holds %+v", got)
	}
	if got, want := must(os.ReadFile(f.path(PartialFile)))(t), must(os.ReadFile("testdata/format1.csv"))(t); !bytes.Equal(got, want) {
		t.Errorf("its rows are\n%s", got)
	}
	f = must(Open(t.Context(), dir, f.Plan()))(t)
	f.release = "v0.1.0" // whether or not this one still makes the same networks
	must(f.Run(t.Context(), Work{}))(t)
	if got := must(f.Merge(t.Context()))(t); got.Tally != (Tally{Done: 4}) || !slices.Equal(got.Releases, []string{f.release}) {
		t.Errorf("completed, it holds %+v", got.Status)
	}
}

func TestIdentityCoversTheStartingNetwork(t *testing.T) {
	m, dir, inputs := newToy(false, 20), t.TempDir(), t.TempDir()
	open := func(name, edges string) error {
		path := filepath.Join(inputs, name)
		os.WriteFile(path, []byte(edges), 0o666)
		f, err := Open(t.Context(), dir, m.plan(t, "[parameters]\nfrom = '"+path+"'"))
		if err == nil {
			_, err = f.Run(t.Context(), Work{})
		}
		return err
	}
	if err := errors.Join(open("a.edges", "1 2\n2 3\n"), open("moved.edges", "# the same\n1 2\n2 3\n")); err != nil || m.runs.Load() != 1 {
		t.Errorf("%d runs: %v", m.runs.Load(), err)
	}
	wantError(t, open("moved.edges", "1 2\n1 3\n"), "its from is a network of 3 nodes and 2 edges")
}

func TestDigestCoversInheritedParameters(t *testing.T) {
	made := func(parameters string) string {
		net := testenv.Must(network.FromEdges(2, nil))
		net.Origin = &network.Origin{Model: "bondswitch", Parameters: []byte(parameters)}
		return digest(net)
	}
	if made(`{"k-bond":2}`) == made(`{"k-bond":5}`) {
		t.Error("networks that pass on different parameters have one digest")
	}
}

func TestOthersFilesAreLeftAlone(t *testing.T) {
	m, dir := newToy(false, 20), t.TempDir()
	path := filepath.Join(dir, ResultsFile)
	os.WriteFile(path, []byte("precious"), 0o666)
	_, err := Open(t.Context(), dir, m.plan(t, ""))
	wantError(t, err, "would be overwritten")
	_, err = Open(t.Context(), path, m.plan(t, ""))
	wantError(t, err, "not a folder")
}

func TestManyRunsMakeFewFiles(t *testing.T) {
	m, dir := newToy(false, 2), t.TempDir()
	plan := m.plan(t, "seed = 1\nreplicates = 10005\nstatistics = ['edges']")
	complete(t, dir, plan, 2)
	if files := must(filepath.Glob(filepath.Join(dir, "*", "*")))(t); len(files) != 2 || len(rows(t, dir, ResultsFile)) != 10005 {
		t.Errorf("the journal folder has %q", files)
	}

	// Networks past the limit go into the archive. Only those runs are done here.
	plan.Networks = true
	f := must(Open(t.Context(), t.TempDir(), plan))(t)
	f.Prepare(t.Context())
	j, options := f.newJournal(Shard{}), must(f.options(t.Context()))(t)
	for run := range 10005 {
		l := line{0, run + 1, failed, []byte(`{"error":"skipped"}`)}
		if run >= looseNetworks-1 {
			l = must(f.do(t.Context(), run, options))(t)
		}
		j.add(l)
	}
	j.close()
	must(f.Merge(t.Context()))(t)
	archive := must(zip.OpenReader(f.path(archiveFile)))(t)
	defer archive.Close()
	var doc struct{ Graph struct{ Seed uint64 } }
	err := json.NewDecoder(must(archive.Open("10005.json"))(t)).Decode(&doc)
	if files := must(os.ReadDir(f.path(networksFolder)))(t); err != nil || doc.Graph.Seed != f.plan.seed(0, 10005) || len(files) != 2 || len(archive.File) != 5 {
		t.Errorf("%d files, %d in the archive, and the last has seed %d (%v)", len(files), len(archive.File), doc.Graph.Seed, err)
	}
}
