package slurm

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"example.org/plexus/internal/testenv"
)

func TestScriptKeepsTextAsText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its paths are those of Unix")
	}
	awkward := "a b'c\"d $(false) `false` \\ é\n#"
	job := Job{Name: "n", CPUs: 2, Logs: `/l "o" 5%`, Options: []string{"--account=x y"}, Tasks: []int{1, 2, 3, 5, 7, 8}, Shards: 9,
		Command: []string{"sh", "-c", `printf '%s|' "$@"; cat`, "", awkward}, Input: "$HOME `false`\n"}
	script, err := job.Script()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"--array=1-3,5,7-8", `--account="x y"`, `--output="/l \"o\" 5%%/%A_%a.log"`, "--cpus-per-task=2"} {
		if !strings.Contains(script, "\n#SBATCH "+want+"\n") {
			t.Errorf("no %s in\n%s", want, script)
		}
	}
	shell := exec.Command(testenv.Program(t, "sh"), "-c", "SLURM_ARRAY_TASK_ID=5\n"+script)
	if out, err := shell.CombinedOutput(); err != nil || string(out) != awkward+"|--shard|5/9|"+job.Input {
		t.Errorf("the script gives %q (%v)", out, err)
	}
}

func TestOptionsCannotAddLines(t *testing.T) {
	for _, option := range []string{"--time=1\nfalse", "--x\nfalse", "mem=4G", "--mem 4G", ""} {
		if script, err := (Job{Options: []string{option}}).Script(); err == nil {
			t.Errorf("%q gives\n%s", option, script)
		}
	}
}
