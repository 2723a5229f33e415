package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"example.org/plexus/internal/slurm"
	"example.org/plexus/internal/text"
	"example.org/plexus/sweep"
)

// clusterFlags are --slurm and the flags that go with it.
type clusterFlags struct {
	slurm, dryRun            bool
	shards                   int
	partition, time, account string
	extra                    []string
}

// defaultShards is within the limits that clusters usually set on an array and on a user's jobs.
const defaultShards = 100

func (c *clusterFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&c.slurm, "slurm", false, "submit the missing shards as a job array, and a merge after it; -j is then each task's cores (default 1)")
	flags.IntVar(&c.shards, "shards", defaultShards, "with --slurm, share the runs among `N` tasks")
	flags.StringVar(&c.partition, "partition", "", "with --slurm, submit to the partition `NAME`")
	flags.StringVar(&c.time, "time", "", "with --slurm, give each task the time `LIMIT`, such as 2:00:00")
	flags.StringVar(&c.account, "account", "", "with --slurm, charge the account `NAME`")
	flags.StringArrayVar(&c.extra, "sbatch", nil, "with --slurm, pass `OPTION` to sbatch, as in --sbatch=--mem=4G; may be repeated")
	flags.BoolVar(&c.dryRun, "dry-run", false, "with --slurm, print the batch scripts, and change nothing")
}

func (c *clusterFlags) check(cmd *cobra.Command) error {
	for _, name := range []string{"shards", "partition", "time", "account", "sbatch", "dry-run"} {
		if cmd.Flags().Changed(name) && !c.slurm {
			return usagef("--%s is for a cluster; add --slurm", name)
		}
	}
	if c.shards < 1 {
		return usagef("--shards must be 1 or more, not %d", c.shards)
	}
	return nil
}

func (c *clusterFlags) options() (options []string) {
	for _, option := range [][2]string{{"partition", c.partition}, {"time", c.time}, {"account", c.account}} {
		if option[1] != "" {
			options = append(options, "--"+option[0]+"="+option[1])
		}
	}
	return append(options, c.extra...)
}

// jobs returns the array of unfinished shards, and the merge.
func (s *sweeping) jobs(ctx context.Context, folder *sweep.Folder) (array, merge slurm.Job, err error) {
	program, errProgram := os.Executable()
	dir, errDir := filepath.Abs(folder.Dir())
	if err := errors.Join(errProgram, errDir); err != nil {
		return array, merge, err
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	// The name is how a later submission finds the tasks that are still on their way.
	sum := sha256.Sum256([]byte(dir))
	array = slurm.Job{Name: fmt.Sprintf("plexus-%x", sum[:4]), Options: s.cluster.options(), CPUs: 1, Logs: filepath.Join(dir, "logs"), Shards: s.cluster.shards}
	merge = array
	merge.Name, merge.Command = array.Name+"-merge", []string{program, "sweep", dir, "--merge"}

	if s.cmd.Flags().Changed("workers") {
		array.CPUs = s.app.workers
	}
	array.Command = []string{program, "sweep", "-", "-o", dir, "-j", strconv.Itoa(array.CPUs)}
	if s.retry {
		array.Command = append(array.Command, "--retry")
	}
	array.Tasks, err = folder.Unfinished(ctx, sweep.Work{Shard: sweep.Shard{Count: array.Shards}, Retry: s.retry})
	array.Input = string(folder.Plan().TOML()) // so that editing the plan does not change queued tasks
	return array, merge, err
}

// submit queues the shards that are neither finished nor queued already.
func (s *sweeping) submit(ctx context.Context, folder *sweep.Folder) error {
	a := s.app
	array, merge, err := s.jobs(ctx, folder)
	if err != nil {
		return err
	}
	arrayScript, errArray := array.Script()
	mergeScript, errMerge := merge.Script()
	switch err := cmp.Or(errArray, errMerge); {
	case err != nil:
		return usageError{err}
	case array.Tasks == nil:
		a.say("no runs are missing, so there is nothing to submit")
		if s.cluster.dryRun {
			return nil
		}
		return a.mergeSweep(ctx, folder)
	case s.cluster.dryRun:
		a.say("note: nothing is submitted; these scripts need the folder %s, and the second is to run after the first", array.Logs)
		_, err := fmt.Fprint(a.stdout, arrayScript, "\n", mergeScript)
		return err
	case !slurm.Present():
		return errors.New("sbatch is not on the PATH; submit from a cluster's login node, or leave out --slurm to run here")
	}
	return s.queue(ctx, folder)
}

func (s *sweeping) queue(ctx context.Context, folder *sweep.Folder) error {
	a := s.app
	// Making the folder settles its real path and its seed, so the jobs are written afresh.
	if err := folder.Prepare(ctx); err != nil {
		return err
	}
	array, merge, err := s.jobs(ctx, folder)
	if err == nil {
		err = os.MkdirAll(array.Logs, 0o777)
	}
	if err != nil {
		return err
	}
	active, err := slurm.Active(ctx, array.Name)
	if err != nil && ctx.Err() == nil {
		a.say("note: cannot tell which shards are queued already, so all the unfinished ones are submitted: %v", err)
	}
	after, err := leaveOut(active, &array)
	if err != nil {
		return err
	}
	if len(array.Tasks) == 0 {
		a.say("every missing run is in a task that is queued or running, so there is nothing to submit")
		return nil
	}
	arrayID, err := array.Submit(ctx)
	if err != nil {
		return err
	}
	mergeID, err := merge.Submit(ctx, append(after, arrayID)...)
	if err != nil {
		return fmt.Errorf("job %s has the runs, but their merge was refused: %w; when it ends, run %s",
			arrayID, err, text.Command("plexus", "sweep", folder.Dir(), "--merge"))
	}
	return a.printSubmission(folder, array, arrayID, mergeID)
}

// leaveOut drops from the array the shards that earlier arrays have yet
// to end, and returns those arrays' ids.
func leaveOut(active []slurm.Task, array *slurm.Job) (ids []string, err error) {
	for _, task := range active {
		if task.Shards != array.Shards {
			return nil, fmt.Errorf("job %s is at work on this folder in %d shards; give --shards %d, or wait for it, or run scancel %s",
				task.Job, task.Shards, task.Shards, task.Job)
		}
		if i, found := slices.BinarySearch(array.Tasks, task.Shard); found {
			array.Tasks = slices.Delete(array.Tasks, i, i+1)
		}
		if !slices.Contains(ids, task.Job) {
			ids = append(ids, task.Job)
		}
	}
	return ids, nil
}

func (a *app) printSubmission(folder *sweep.Folder, array slurm.Job, arrayID, mergeID string) error {
	if a.json {
		return json.NewEncoder(a.stdout).Encode(struct {
			Array  string `json:"array_job"`
			Merge  string `json:"merge_job"`
			Tasks  []int  `json:"tasks"`
			Shards int    `json:"shards"`
			Seed   uint64 `json:"seed"`
		}{arrayID, mergeID, array.Tasks, array.Shards, *folder.Plan().Seed})
	}
	_, err := fmt.Fprintf(a.stdout, "submitted job %s with %d tasks (seed %d), and job %s to merge after it\n",
		arrayID, len(array.Tasks), *folder.Plan().Seed, mergeID)
	a.say("follow it with %s; logs are in %s", text.Command("plexus", "sweep", folder.Dir(), "--status"), array.Logs)
	return err
}
