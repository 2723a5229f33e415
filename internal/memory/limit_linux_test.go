package memory

import (
	"math"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
)

func TestCheck(t *testing.T) {
	if err := Check(1e15); err == nil {
		t.Error("a petabyte was allowed")
	}
	var old syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &old); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: uint64(reserved() + 5e8), Max: old.Max}); err != nil {
		t.Skip(err)
	}
	defer syscall.Setrlimit(syscall.RLIMIT_AS, &old)
	if err := Check(3e8); err != nil {
		t.Error(err)
	}
	if err := Check(7e8); err == nil || !strings.Contains(err.Error(), "0.7 GB") {
		t.Errorf("got %v for 0.7 GB under a limit of 0.5 GB", err)
	}
}

func TestGroupLimit(t *testing.T) {
	for _, c := range []struct {
		want  float64
		files map[string]string
	}{
		{math.Inf(1), nil},
		{math.Inf(1), map[string]string{"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"}},
		// A Slurm step, whose limit is its job's.
		{2e9, map[string]string{"proc/self/cgroup": "0::/job/step\n", "sys/fs/cgroup/job/step/memory.max": "max\n", "sys/fs/cgroup/job/memory.max": "2000000000\n"}},
		// A container under version 1, which sees its own group as the root.
		{5e8, map[string]string{"proc/self/cgroup": "5:cpu,cpuacct:/\n4:memory:/docker/1f\n0::/\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "500000000\n"}},
	} {
		root := fstest.MapFS{}
		for name, text := range c.files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := groupLimit(root); got != c.want {
			t.Errorf("%v: got %v, want %v", c.files, got, c.want)
		}
	}
}
