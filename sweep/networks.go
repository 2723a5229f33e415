package sweep

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path"
	"strconv"
	"time"

	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
)

// The first looseNetworks runs keep their networks as files. Later ones keep
// them in the journal, and the merge gathers those in an archive, since clusters
// limit the number of files.
const (
	looseNetworks = 10_000
	archiveFile   = networksFolder + "/more.zip"
)

// networkName returns where in the folder a run's network is kept.
func (p *plan) networkName(point, replicate int) string {
	place := networksFolder
	if p.number(point, replicate) >= looseNetworks {
		place = archiveFile
	}
	if len(p.Grid) == 0 {
		return fmt.Sprintf("%s/%04d.json", place, replicate)
	}
	return fmt.Sprintf("%s/%0*d-%04d.json", place, len(strconv.Itoa(p.points)), point+1, replicate)
}

// keep saves the network of the run that l is about to record.
func (f *Folder) keep(ctx context.Context, l *line, net *network.Network) error {
	name := f.plan.networkName(l.point, l.replicate)
	if path.Dir(name) != archiveFile {
		return f.writeLoose(ctx, name, net)
	}
	var b bytes.Buffer
	_, err := netfile.WriteTo(ctx, &b, name, net)
	l.body = append(append(l.body, '\t'), bytes.ReplaceAll(b.Bytes(), []byte("\n"), nil)...)
	return err
}

// writeLoose writes a file that appears whole. Unlike [atomicfile.Write] it does not wait for the
// disk, which takes longer than a short run does; [Folder.forgetCutNetworks] makes up for that.
func (f *Folder) writeLoose(ctx context.Context, name string, net *network.Network) error {
	draft := f.path(networksFolder, draftName())
	file, err := os.Create(draft)
	if err != nil {
		return cannotWrite(f.path(name), err)
	}
	_, err = netfile.WriteTo(ctx, file, name, net)
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(draft, f.path(name))
	}
	if err != nil {
		os.Remove(draft)
		return cannotWrite(f.path(name), err)
	}
	return nil
}

// forgetCutNetworks counts as missing each run whose network a power cut left
// short. A disk loses whole sectors, so only files of such a length are read.
func (f *Folder) forgetCutNetworks(x *index) {
	const sector = 512
	for run := 0; f.plan.Networks && run < min(len(x.entries), looseNetworks); run++ {
		if x.state(run) != done {
			continue
		}
		name := f.path(f.plan.networkName(f.plan.locate(run)))
		if info, err := os.Stat(name); err == nil && info.Size()%sector == 0 {
			if b, err := os.ReadFile(name); err == nil && !json.Valid(b) {
				x.entries[run].state = missing
			}
		}
	}
}

func (m *merger) archive() error {
	if !m.plan.Networks || m.plan.runs() <= looseNetworks {
		return nil
	}
	return atomicfile.Write(m.path(archiveFile), func(w io.Writer) error {
		archive := zip.NewWriter(w)
		epoch := time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC) // the format must have a date, and this is its first
		for run, err := range m.runs(m.ctx, m.index, done) {
			if err != nil {
				return err
			}
			if run.packed == nil {
				continue
			}
			member, err := archive.CreateHeader(&zip.FileHeader{Name: path.Base(run.Network), Method: zip.Deflate, Modified: epoch})
			if err == nil {
				_, err = member.Write(run.packed)
			}
			if err != nil {
				return err
			}
		}
		return archive.Close()
	})
}
