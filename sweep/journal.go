package sweep

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A journal is a file of finished runs, to which only one process ever writes.
// Its first line is "# plexus RELEASE", and each run is a line,
//
//	CHECKSUM POINT REPLICATE done|failed RECORD
//
// where the checksum is the CRC-32 of the rest, in hexadecimal, and the record is
// JSON, perhaps followed by a tab and a network. A line that is cut short or
// damaged does not count, and its run is done again.
type journal struct {
	path, release string

	mu     sync.Mutex
	file   *os.File // made with the first line
	flush  *time.Timer
	failed error
}

const journalExtension = ".log"

// flushDelay bounds what a power cut can lose. A killed process loses nothing.
const flushDelay = 2 * time.Second

func (f *Folder) newJournal(shard Shard) *journal {
	name := strings.ToLower(rand.Text()[:12]) + journalExtension
	if shard.Count > 0 {
		name = fmt.Sprintf("%d-of-%d-%s", shard.Index, shard.Count, name)
	}
	return &journal{path: f.path(journalFolder, name), release: f.release}
}

// A state is how far a run has got. Of two lines about a run, the higher counts.
type state uint8

const (
	missing state = iota
	failed
	done
)

func (s state) String() string { return [...]string{"missing", "failed", "done"}[s] }

// A line is one run in a journal.
type line struct {
	point, replicate int
	state            state
	body             []byte
}

func (l line) encode() []byte {
	b := fmt.Appendf(make([]byte, 0, len(l.body)+40), "00000000 %d %d %s %s", l.point, l.replicate, l.state, l.body)
	copy(b, fmt.Sprintf("%08x", crc32.ChecksumIEEE(b[9:])))
	return append(b, '\n')
}

func decodeLine(b []byte) (l line, ok bool) {
	b, whole := bytes.CutSuffix(b, []byte("\n"))
	b = bytes.TrimSuffix(b, []byte("\r")) // a copy may have passed through Git on Windows
	fields := bytes.SplitN(b, []byte(" "), 5)
	if !whole || len(fields) < 5 {
		return l, false
	}
	sum, errSum := strconv.ParseUint(string(fields[0]), 16, 32)
	point, errPoint := strconv.Atoi(string(fields[1]))
	replicate, errReplicate := strconv.Atoi(string(fields[2]))
	l = line{point, replicate, failed, fields[4]}
	if string(fields[3]) == done.String() {
		l.state = done
	}
	return l, errSum == nil && errPoint == nil && errReplicate == nil && point >= 0 && replicate >= 1 &&
		uint32(sum) == crc32.ChecksumIEEE(b[len(fields[0])+1:])
}

// add records a run with a single write. Goroutines may call it.
func (j *journal) add(l line) error {
	b := l.encode()
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.file == nil && j.failed == nil {
		j.file, j.failed = os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		b = append(encodeHeading(j.release), b...)
	}
	if j.failed == nil {
		_, j.failed = j.file.Write(b)
	}
	if j.failed == nil && j.flush == nil {
		j.flush = time.AfterFunc(flushDelay, j.sync)
	}
	return j.failed
}

// sync flushes the file without holding up the workers.
func (j *journal) sync() {
	j.mu.Lock()
	j.flush = nil
	j.mu.Unlock()
	if err := j.file.Sync(); err != nil && !errors.Is(err, os.ErrClosed) {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.failed = err
	}
}

func (j *journal) close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.flush != nil {
		j.flush.Stop()
	}
	if j.file == nil {
		return nil
	}
	return cmp.Or(j.failed, j.file.Sync(), j.file.Close())
}

// An index says where in the journals each run stands. It takes entrySize
// bytes a run, however much a run records.
type index struct {
	paths, releases []string // by journal
	entries         []entry  // by run number, up to the last that is recorded
	open            map[int32]*os.File
}

const entrySize = 24

type entry struct {
	offset       int64
	file, length int32
	state        state
}

func (x *index) state(run int) state {
	if run >= len(x.entries) {
		return missing
	}
	return x.entries[run].state
}

// journals returns the paths of the folder's journals.
func (f *Folder) journals() (paths []string, err error) {
	if f.stored == nil {
		return nil, nil
	}
	files, err := os.ReadDir(f.path(journalFolder))
	for _, file := range files {
		if strings.HasSuffix(file.Name(), journalExtension) {
			paths = append(paths, f.path(journalFolder, file.Name()))
		}
	}
	return paths, err
}

// scan indexes the journals that may hold a shard's runs. It raises the plan's
// replicates to cover them all, so that no finished run is ever left out.
func (f *Folder) scan(ctx context.Context, shard Shard) (*index, error) {
	x := new(index)
	paths, err := f.journals()
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		var other Shard
		fmt.Sscanf(filepath.Base(path), "%d-of-%d-", &other.Index, &other.Count)
		if shard.Count > 0 && other.Count == shard.Count && other.Index != shard.Index {
			continue
		}
		if err := x.scan(ctx, path, f.plan); err != nil {
			return nil, err
		}
	}
	f.forgetCutNetworks(x)
	f.plan.Replicates = max(f.plan.Replicates, (len(x.entries)+f.plan.points-1)/f.plan.points)
	return x, nil
}

func (x *index) scan(ctx context.Context, path string, p *plan) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	r := bufio.NewReaderSize(file, 1<<16)
	for offset := int64(0); ctx.Err() == nil; {
		b, err := r.ReadBytes('\n')
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		if offset == 0 {
			x.paths, x.releases = append(x.paths, path), append(x.releases, decodeHeading(b))
		}
		if l, ok := decodeLine(b); ok && l.point < p.points && l.replicate <= maxRuns/p.points {
			run := p.number(l.point, l.replicate)
			if run >= cap(x.entries) {
				if err := checkMemory(run, 4*entrySize); err != nil { // with the smaller copies before it
					return err
				}
				x.entries = slices.Grow(x.entries, 2*run+1-len(x.entries))
			}
			x.entries = append(x.entries, make([]entry, max(0, run+1-len(x.entries)))...)
			if l.state > x.entries[run].state {
				x.entries[run] = entry{offset, int32(len(x.paths) - 1), int32(len(b)), l.state}
			}
		}
		offset += int64(len(b))
	}
	return ctx.Err()
}

// keptOpen is how many journals an index holds open, which is within any system's limit.
const keptOpen = 900

// read returns the body of a recorded run's line. Call close after the last.
func (x *index) read(run int) (body []byte, err error) {
	e := x.entries[run]
	file := x.open[e.file]
	if file == nil {
		if file, err = os.Open(x.paths[e.file]); err != nil {
			return nil, err
		}
		if x.open == nil {
			x.open = map[int32]*os.File{}
		}
		if len(x.open) < keptOpen {
			x.open[e.file] = file
		} else {
			defer file.Close()
		}
	}
	b := make([]byte, e.length)
	if _, err := file.ReadAt(b, e.offset); err != nil && err != io.EOF {
		return nil, err
	}
	l, ok := decodeLine(b)
	if !ok {
		return nil, &fs.PathError{Op: "read", Path: file.Name(), Err: errors.New("it changed while it was read; try again")}
	}
	return l.body, nil
}

func (x *index) close() {
	for _, file := range x.open {
		file.Close()
	}
	x.open = nil
}
