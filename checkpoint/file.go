package checkpoint

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/model"
)

// A checkpoint is a line with the signature and the format number, a line of
// JSON, the model's own state, and the SHA-256 sum of all that.
const (
	signature = "plexus checkpoint "
	format    = 1
)

type header struct {
	Model      string
	Parameters model.Settings
	Seed       uint64
	From       string  // a digest of the starting network
	Share      float64 // of the work that is done
	History    History
}

func describe(instance *model.Instance, run model.Run) (header, error) {
	h := header{Model: instance.Model.Info().Name, Parameters: instance.Settings(), Seed: run.Seed}
	if run.From != nil && run.From.Map != nil {
		sum, m := sha256.New(), run.From.Map
		for _, part := range []any{m.Box, m.Points, m.Edges} {
			if err := binary.Write(sum, binary.LittleEndian, part); err != nil {
				return h, err
			}
		}
		if origin := run.From.Origin; origin != nil { // which may give parameters
			sum.Write(origin.Parameters)
		}
		h.From = hex.EncodeToString(sum.Sum(nil))
	}
	return h, nil
}

// differsFrom says how a stored run differs from the one wanted, or returns "".
func (h header) differsFrom(wanted header) string {
	if h.Model != wanted.Model {
		return "its model is " + h.Model
	}
	var differences []string
	show := func(value string) string { return cmp.Or(strings.ReplaceAll(value, "\n", " "), "unset") }
	names := maps.Clone(wanted.Parameters)
	maps.Copy(names, h.Parameters)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if was, is := h.Parameters[name], wanted.Parameters[name]; was != is {
			differences = append(differences, fmt.Sprintf("%s is %s there and %s here", name, show(was), show(is)))
		}
	}
	if h.Seed != wanted.Seed {
		differences = append(differences, fmt.Sprintf("the seed is %d there and %d here", h.Seed, wanted.Seed))
	}
	if differences == nil && h.From != wanted.From {
		return "the starting network has changed"
	}
	return strings.Join(differences, ", ")
}

func write(path string, h header, save func(io.Writer) error) error {
	return atomicfile.Write(path, func(file io.Writer) error {
		sum := sha256.New()
		w := io.MultiWriter(file, sum)
		if _, err := fmt.Fprintf(w, "%s%d\n", signature, format); err != nil {
			return err
		}
		if err := json.NewEncoder(w).Encode(h); err != nil {
			return err
		}
		if err := save(w); err != nil {
			return err
		}
		_, err := file.Write(sum.Sum(nil))
		return err
	})
}

func read(path string) (h header, state []byte, err error) {
	f, err := os.Open(path)
	if err != nil {
		return h, nil, err
	}
	defer f.Close()
	var content bytes.Buffer
	if _, err = io.CopyN(&content, f, int64(len(signature))); content.String() == signature {
		_, err = content.ReadFrom(f) // only now, since another kind of file may be huge
	}
	if err != nil && err != io.EOF {
		return h, nil, err
	}
	if h, state, err = parse(content.Bytes()); err != nil {
		err = fmt.Errorf("%s %w", path, err)
	}
	return h, state, err
}

// parse's errors go on from the file's name.
func parse(content []byte) (h header, state []byte, err error) {
	const advice = "name another file, or delete this one to start afresh"
	first, _, _ := bytes.Cut(content, []byte("\n"))
	number, ok := bytes.CutPrefix(first, []byte(signature))
	if !ok {
		return h, nil, fmt.Errorf("is not a checkpoint, or is damaged; %s", advice)
	}
	if n, err := strconv.Atoi(string(number)); err == nil && n > format {
		return h, nil, fmt.Errorf("is a checkpoint of format %d, and this plexus knows only %d; resume it with a newer one", n, format)
	}
	end := max(0, len(content)-sha256.Size)
	_, body, _ := bytes.Cut(content[:end], []byte("\n"))
	line, state, _ := bytes.Cut(body, []byte("\n"))
	if sum := sha256.Sum256(content[:end]); !bytes.Equal(sum[:], content[end:]) || json.Unmarshal(line, &h) != nil {
		return h, nil, fmt.Errorf("is a damaged checkpoint: its content does not match its checksum; %s", advice)
	}
	return h, state, nil
}
