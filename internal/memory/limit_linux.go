package memory

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// Limit returns the bytes that the process can have: the least of the machine's memory, the
// limit of its control group, as Slurm and containers set it, and what ulimit -v leaves for the heap.
func Limit() float64 {
	bytes := groupLimit(os.DirFS("/"))
	var machine syscall.Sysinfo_t
	if syscall.Sysinfo(&machine) == nil {
		bytes = min(bytes, (float64(machine.Totalram)+float64(machine.Totalswap))*float64(machine.Unit))
	}
	var addresses syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &addresses) == nil {
		// Freed blocks keep their addresses, and a larger one cannot use them.
		bytes = min(bytes, 0.75*(float64(addresses.Cur)-reserved()))
	}
	return max(small, bytes)
}

// groupLimit returns the least limit on the process's control group and those above it.
func groupLimit(root fs.FS) float64 {
	least := math.Inf(1)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		mount, file := "sys/fs/cgroup", "memory.max" // version 2
		if slices.Contains(strings.Split(controllers, ","), "memory") {
			mount, file = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if controllers != "" {
			continue
		}
		for dir := path.Join(mount, group); strings.HasPrefix(dir, mount); dir = path.Dir(dir) {
			text, _ := fs.ReadFile(root, path.Join(dir, file))
			if bytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64); err == nil {
				least = min(least, bytes)
			}
		}
	}
	return least
}

// reserved returns the address space that the process holds but cannot put data in, and
// the room that Go needs to place its next arena, which is twice the arena's 64 MB. As much
// again is for new threads, each of which takes 72 MB in a build that links the C library.
func reserved() float64 {
	const room = 256 << 20
	var pages float64
	statm, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(statm), &pages); err != nil {
		return room
	}
	usable := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(usable)
	return room + pages*float64(os.Getpagesize()) - float64(usable[0].Value.Uint64())
}
