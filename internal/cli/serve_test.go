package cli

import (
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
)

func TestServeKeepsItsTokenFromTheBrowsersCommandLine(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the browser is played by a script named xdg-open")
	}
	dir := t.TempDir()
	record := filepath.Join(dir, "arguments")
	script := "#!/bin/sh\necho \"$@\" > \"$RECORD\"\n"
	if err := os.WriteFile(filepath.Join(dir, "xdg-open"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	s := serve(t, []string{"DISPLAY=:0", "RECORD=" + record, "PATH=" + dir + ":" + os.Getenv("PATH")})
	var arguments []byte
	for i := 0; !strings.HasSuffix(string(arguments), "\n") && i < 1000; i++ {
		time.Sleep(10 * time.Millisecond)
		arguments, _ = os.ReadFile(record)
	}
	address, _ := url.Parse(s.url)
	path := strings.TrimSpace(string(arguments))
	if strings.Contains(path, strings.Trim(address.Path, "/")) {
		t.Errorf("the token is in the command line %q", path)
	}
	page, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(page), s.url) {
		t.Fatalf("%q does not lead to the workbench: %v", path, err)
	}
	if info, _ := os.Stat(path); info.Mode().Perm()&0o077 != 0 {
		t.Errorf("others may read %s", path)
	}

	response, err := http.Get(s.url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); address.Hostname() != "127.0.0.1" || !strings.Contains(string(body), "plexus workbench") {
		t.Errorf("%s gives %s", s.url, body)
	}

	var stderr strings.Builder
	second := &app{stdout: io.Discard, stderr: &stderr, args: []string{"serve", "--no-browser", "--port", address.Port()}}
	if status := second.run(t.Context()); status != 1 || !strings.Contains(stderr.String(), "choose another --port") {
		t.Errorf("a port in use gives status %d and %q", status, stderr.String())
	}

	s.cmd.Process.Signal(os.Interrupt)
	s.cmd.Wait()
	if _, err := os.Stat(path); err == nil || s.cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("after Ctrl-C the status is %d, and the file with the token gives %v", s.cmd.ProcessState.ExitCode(), err)
	}
}

func TestServeEndsIfItCannotPrintItsAddress(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	var stderr strings.Builder
	a := &app{stdout: closed, stderr: &stderr, args: []string{"serve", "--no-browser"}}
	if status := a.run(t.Context()); status != 1 || !strings.Contains(stderr.String(), "closed pipe") {
		t.Errorf("status %d and %q", status, stderr.String())
	}
}

func TestWorkbenchOffersNoFlagThatNamesAFile(t *testing.T) {
	for _, command := range []string{"trace", "measure", "fit"} {
		cmd, _, _ := new(app).root().Find([]string{command})
		for _, field := range (workbench{}).Fields(command) {
			switch argument, _ := pflag.UnquoteUsage(cmd.Flags().Lookup(field.Name)); argument {
			case "FILE", "IMAGE", "DIR", "FOLDER":
				t.Errorf("the page offers %s --%s %s", command, field.Name, argument)
			}
		}
	}
}
