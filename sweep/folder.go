package sweep

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"example.org/plexus/config"
	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/internal/memory"
	"example.org/plexus/internal/parallel"
	"example.org/plexus/model"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
)

// The main files in a folder.
const (
	PlanFile    = "sweep.toml"  // a copy of the plan, with its seed and every value
	ResultsFile = "results.csv" // a row a run, and there only when none is missing
	PartialFile = "partial.csv" // stands in for it until then
	SummaryFile = "summary.csv" // a row for each statistic at each point
	ReportFile  = "report.html" // left to the caller to write
)

const (
	stagesFile        = "stages.csv"        // a row for each stage of each run
	stageSummaryFile  = "stage-summary.csv" // a row for each statistic at each stage of each point
	distributionsFile = "distributions.csv" // a row for each bin of each run

	networksFolder = "networks"
	journalFolder  = "journal"
	manifestFile   = "manifest.json"
)

// products lists the files that describe a finished sweep.
func products() []string {
	return []string{ResultsFile, SummaryFile, stagesFile, stageSummaryFile, distributionsFile, ReportFile}
}

// A Folder holds the runs of one plan. Any number of processes, on any machines
// that see it, may work in it at once. They take no locks: each appends to a
// journal of its own, and every other file is replaced whole.
//
// A Folder value is for one goroutine.
type Folder struct {
	dir     string
	release string         // this one, once there are runs to do
	given   *config.Config // nil if the plan is the folder's own
	plan    *plan
	stored  *manifest // nil until the folder is made
	digests map[string]string
	sources map[string]*network.Network
}

// Open checks a plan, and that dir is free or holds the same plan but for its
// number of replicates. A plan with no seed takes the folder's, or else a fresh
// one. A nil plan is the one that the folder holds. Open writes nothing.
func Open(ctx context.Context, dir string, plan *config.Config) (*Folder, error) {
	// A million points take seconds to check.
	return parallel.Await(ctx, func() (*Folder, error) {
		f := &Folder{dir: dir, given: plan}
		return f, f.open(ctx)
	})
}

func (f *Folder) open(ctx context.Context) (err error) {
	if f.given == nil {
		return f.openOwn()
	}
	if f.plan, err = newPlan(f.given); err != nil {
		return err
	}
	if f.digests, err = f.readSources(ctx); err != nil {
		return err
	}
	// Others' files are looked for first, since a sweep's own come after its manifest.
	occupied := f.checkFree()
	f.stored, err = readManifest(f.path(journalFolder, manifestFile))
	if err != nil {
		if f.plan.Seed == nil {
			f.plan.Seed = new(model.FreshSeed())
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(occupied, errNotFolder) {
			return occupied
		}
		return err
	}
	return f.adopt()
}

func (f *Folder) openOwn() (err error) {
	f.stored, err = readManifest(f.path(journalFolder, manifestFile))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds no sweep; start one with plexus sweep PLAN -o FOLDER", f.dir)
	} else if err != nil {
		return err
	}
	f.digests = f.stored.Digests
	if f.plan, err = f.stored.plan(nil); err != nil {
		return fmt.Errorf("the plan in %s: %v", f.dir, err)
	}
	return nil
}

// ErrOtherPlan is why [Open] refuses a folder that holds the runs of a different plan.
var ErrOtherPlan = errors.New("belongs to another plan")

// adopt checks the plan against the folder's, and takes from that what it leaves open.
func (f *Folder) adopt() error {
	d, err := f.stored.differs(f.plan, f.digests)
	if err != nil {
		return fmt.Errorf("the plan in %s: %v", f.dir, err)
	}
	if d != nil {
		return fmt.Errorf("%s %w: its %s is %s, not %s; choose another folder, since only replicates may change",
			f.dir, ErrOtherPlan, d.key, cmp.Or(d.stored, "not set"), cmp.Or(d.given, "unset"))
	}
	f.plan.Seed, f.plan.Statistics, f.plan.statistics = &f.stored.Seed, f.stored.Statistics, nil
	err = f.plan.checkStatistics()
	f.plan.defaulted = f.stored.Defaulted
	return err
}

var errNotFolder = errors.New("it is a file, not a folder")

// checkFree refuses a folder in which a new sweep would overwrite something.
func (f *Folder) checkFree() error {
	if info, err := os.Stat(f.dir); err == nil && !info.IsDir() {
		return fmt.Errorf("cannot put a sweep in %s: %w", f.dir, errNotFolder)
	}
	for _, name := range append(products(), PlanFile, PartialFile, networksFolder, journalFolder) {
		path := f.path(name)
		if inside, err := os.ReadDir(path); err == nil && len(inside) == 0 && name == networksFolder {
			continue
		}
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s is not from a sweep, and would be overwritten; move it, or choose another folder", path)
		}
	}
	return nil
}

// readSources reads the networks that runs start from, and returns their digests.
func (f *Folder) readSources(ctx context.Context) (digests map[string]string, err error) {
	f.sources = map[string]*network.Network{}
	for _, path := range f.plan.sources {
		net, _, err := netfile.Read(ctx, path, netfile.Options{})
		if err != nil {
			return nil, f.plan.At(f.plan.sourceKey, err)
		}
		if digests == nil {
			digests = map[string]string{}
		}
		f.sources[path], digests[path] = net, digest(net)
	}
	return digests, nil
}

func (f *Folder) path(names ...string) string {
	return filepath.Join(append([]string{f.dir}, names...)...)
}

// Dir returns the folder's path, as it was given.
func (f *Folder) Dir() string { return f.dir }

// Plan returns the plan with its seed, its statistics, and every value that all
// its runs share. The caller must not change its maps or slices.
func (f *Folder) Plan() *config.Config { return new(f.plan.Config) }

// Prepare makes the folder, or records a new number of replicates in it.
// [Folder.Run] does this itself.
func (f *Folder) Prepare(ctx context.Context) error {
	if _, err := f.claim(ctx, Shard{}); err != nil {
		return err
	}
	return f.storePlan(Shard{})
}

// prepare returns the numbers of the runs to do, and what they share. The folder
// takes a new number of replicates only if this release can add the runs.
func (f *Folder) prepare(ctx context.Context, work Work) (pending []int32, options Options, err error) {
	x, err := f.claim(ctx, work.Shard)
	if err != nil {
		return nil, options, err
	}
	if err := checkMemory(f.plan.runs()/max(1, work.Shard.Count), 4+2*entrySize); err != nil {
		return nil, options, err
	}
	for run := range f.plan.runs() {
		if work.wants(x.state(run)) && (work.Shard.Count == 0 || f.plan.shard(run, work.Shard.Count) == work.Shard.Index) {
			pending = append(pending, int32(run))
		}
	}
	if pending != nil {
		if options, err = f.options(ctx); err == nil {
			err = f.checkRelease(ctx, options)
		}
		if err != nil {
			return nil, options, err
		}
	}
	return pending, options, f.storePlan(work.Shard)
}

// claim is [Folder.scan] on a folder that may have to be made first.
func (f *Folder) claim(ctx context.Context, shard Shard) (*index, error) {
	if f.stored == nil {
		if err := f.create(ctx); err != nil {
			return nil, err
		}
	}
	return f.scan(ctx, shard)
}

// storePlan brings the manifest and [PlanFile] up to date.
func (f *Folder) storePlan(shard Shard) error {
	now := f.plan.manifest(f.digests)
	_, absent := os.Stat(f.path(PlanFile))
	// A shard may have waited in a queue, so it never lowers the count.
	outdated := shard.Count > 0 && now.Replicates < f.stored.Replicates
	if outdated || absent == nil && reflect.DeepEqual(now, f.stored) {
		return nil
	}
	if now.Replicates > f.stored.Replicates {
		if err := f.retireProducts(); err != nil {
			return err
		}
	}
	if !reflect.DeepEqual(now, f.stored) {
		if err := atomicfile.Write(f.path(journalFolder, manifestFile), now.write); err != nil {
			return err
		}
		f.stored = now
	}
	return atomicfile.Write(f.path(PlanFile), func(w io.Writer) error {
		_, err := w.Write(f.plan.TOML())
		return err
	})
}

// create claims the folder by renaming a filled journal folder into place. Of
// several processes just one can succeed, on NFS too; the others take its plan.
func (f *Folder) create(ctx context.Context) error {
	draft := f.path(draftName())
	if err := os.MkdirAll(draft, 0o777); err != nil {
		return cannotWrite("in "+f.dir, err)
	}
	defer os.RemoveAll(draft)
	m := f.plan.manifest(f.digests)
	if err := atomicfile.Write(filepath.Join(draft, manifestFile), m.write); err != nil {
		return err
	}
	lost := os.Rename(draft, f.path(journalFolder))
	if lost == nil {
		f.stored = m
		return nil
	}
	if err := f.open(ctx); err != nil || f.stored != nil {
		return err
	}
	return lost
}

func checkMemory(items, bytesEach int) error {
	if bytes := float64(items) * float64(bytesEach); memory.Check(bytes) != nil {
		return fmt.Errorf("the sweep needs about %.2g GB of memory, more than this process can have; split the plan, or allow more", bytes/1e9)
	}
	return nil
}

func draftName() string { return ".plexus-" + rand.Text()[:10] + ".tmp" }

// cannotWrite names the user's path in place of a draft's.
func cannotWrite(where string, err error) error {
	return fmt.Errorf("cannot write %s: %w", where, cmp.Or(errors.Unwrap(err), err))
}

// retireProducts takes away the files that would pass for the results of a plan that has grown.
func (f *Folder) retireProducts() error {
	if err := os.Rename(f.path(ResultsFile), f.path(PartialFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return f.remove(products()...)
}

func (f *Folder) remove(names ...string) error {
	for _, name := range names {
		if err := os.Remove(f.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
