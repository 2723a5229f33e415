// Package param holds what config files, flags and the workbench share in taking parameters from users.
package param

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"example.org/plexus/internal/text"
	"example.org/plexus/model"
)

// AsFlag names a faulty parameter by its flag. Any other error, such as one
// already placed in a file, is returned as it is.
func AsFlag(err error) error {
	if p, ok := errors.AsType[*model.ParameterError](err); ok && err == error(p) {
		return fmt.Errorf("--%w", err)
	}
	return err
}

// ReadLines reads the file that a user gives for a parameter of kind [model.KindLines].
func ReadLines(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return DecodeLines(f, path)
}

// DecodeLines is [ReadLines] for a file that is open already.
func DecodeLines(r io.Reader, name string) (string, error) {
	lines, err := text.ReadAll(r, name)
	if err == nil && strings.TrimSpace(lines) == "" {
		err = fmt.Errorf("%s is empty", name)
	}
	return lines, err
}
