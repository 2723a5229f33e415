package cli

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/plexus/internal/testenv"
	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
)

var rewrite = flag.Bool("rewrite-reference", false, "write docs/reference.md")

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(testenv.Root(), "README.md")) {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(page)
	}
	return pages
}

// TestDocsCommands runs each page's code, a language's blocks in order, beside a copy of the examples.
func TestDocsCommands(t *testing.T) {
	testenv.Thorough(t)
	bash := testenv.Program(t, "bash")
	t.Setenv("PYTHON", testenv.Python(t))
	t.Setenv("CLONE", testenv.Root())
	languages := []struct{ name, file, command string }{
		{"sh", "page.sh", "bash -euxo pipefail page.sh"},
		{"python", "page.py", `"$PYTHON" page.py`},
		{"r", "page.R", "Rscript page.R"},
		{"go", "main.go", `sed 's/^module .*/module other/' "$CLONE/go.mod" >go.mod && cp "$CLONE/go.sum" . &&
			go mod edit -require example.org/plexus@v0.0.0 -replace "example.org/plexus=$CLONE" && go run -mod=mod main.go`},
	}
	for path, page := range pages(t) {
		for _, language := range languages {
			code := ""
			for _, block := range regexp.MustCompile("(?ms)^```"+language.name+"\n(.*?)^```").FindAllStringSubmatch(page, -1) {
				code += block[1]
			}
			if code == "" {
				continue
			}
			t.Run(filepath.Base(path)+"/"+language.name, func(t *testing.T) {
				cmd := exec.CommandContext(t.Context(), bash, "-c", language.command)
				cmd.Dir = t.TempDir()
				if err := errors.Join(
					os.CopyFS(filepath.Join(cmd.Dir, "examples"), os.DirFS(filepath.Join(testenv.Root(), "examples"))),
					os.WriteFile(filepath.Join(cmd.Dir, language.file), []byte(code), 0o666),
				); err != nil {
					t.Fatal(err)
				}
				if out, err := cmd.CombinedOutput(); err != nil {
					t.Errorf("%v\n%s", err, out)
				}
			})
		}
	}
}

func TestDocsLinks(t *testing.T) {
	for path, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)[)#]`).FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s links to %s, which is missing", filepath.Base(path), link[1])
			}
		}
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		if cmd.Short == "" || !strings.Contains(cmd.Example, "plexus ") {
			t.Errorf("%s lacks a summary or an example", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			walk(sub)
		}
	}
	walk(new(app).root())
}

func TestReferenceIsCurrent(t *testing.T) {
	path := filepath.Join(testenv.Root(), "docs", "reference.md")
	want := reference()
	if *rewrite {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Error("docs/reference.md is out of date; run go generate ./internal/cli")
	}
}

// reference writes the page of flags, parameters and statistics from their declarations.
func reference() string {
	var b strings.Builder
	row := func(name string, cells ...string) {
		escape := strings.NewReplacer("|", `\|`, "\n", " ", "<", "&lt;")
		fmt.Fprintf(&b, "| `%s` |", strings.ReplaceAll(name, "|", `\|`))
		for _, cell := range cells {
			fmt.Fprintf(&b, " %s |", escape.Replace(cell))
		}
		b.WriteString("\n")
	}
	flags := func(set *pflag.FlagSet, parameters []model.Parameter, skip map[string]bool) {
		b.WriteString("\n| flag | meaning |\n|---|---|\n")
		set.VisitAll(func(f *pflag.Flag) {
			if skip[f.Name] || f.Hidden {
				return
			}
			argument, usage := pflag.UnquoteUsage(f)
			name := strings.TrimSpace("--" + f.Name + " " + argument)
			if f.Shorthand != "" {
				name = "-" + f.Shorthand + ", " + name
			}
			if !strings.Contains("|false|0|[]||", "|"+f.DefValue+"|") {
				usage += " (default " + f.DefValue + ")"
			}
			if p, err := model.Find(parameters, f.Name); err == nil && p.IsNumber() && p.Kind != model.KindProbability {
				usage += fmt.Sprintf("; from %s to %s", text.Exact(p.Min), text.Exact(p.Max))
			}
			row(name, usage)
		})
	}

	root := new(app).root()
	b.WriteString("# Reference\n\nEvery flag, parameter and statistic. `go generate ./internal/cli` writes this page from their declarations.\n")
	b.WriteString("\n## Every command\n")
	flags(root.PersistentFlags(), nil, nil)
	b.WriteString("\nResults go to standard output, and messages to standard error. A file appears whole or not at all.\n" +
		"The exit status is 0 when done, 1 on failure, 2 for a mistake in flags or settings, 130, 143 or 129 after Ctrl-C, SIGTERM or a hang-up, and 141 if a pipe closes early.\n" +
		"`plexus completion bash`, `zsh`, `fish` or `powershell` prints a script for shell completion.\n")
	reading, readingNames := new(cobra.Command), map[string]bool{}
	addInputFlags(reading)
	reading.Flags().VisitAll(func(f *pflag.Flag) { readingNames[f.Name] = true })
	b.WriteString("\n## Every command that reads a network\n")
	flags(reading.Flags(), nil, nil)
	generate, _, _ := root.Find([]string{"generate"})
	common := map[string]bool{"output": true, "seed": true, "config": true, "replicates": true}
	for _, cmd := range root.Commands() {
		fmt.Fprintf(&b, "\n## plexus %s\n\n%s.\n", cmd.Use, cmd.Short)
		set := cmd.LocalFlags()
		if cmd == generate {
			set = pflag.NewFlagSet("", pflag.ContinueOnError)
			cmd.Commands()[0].Flags().VisitAll(func(f *pflag.Flag) {
				if common[f.Name] {
					set.AddFlag(f)
				}
			})
		}
		flags(set, nil, readingNames)
	}
	b.WriteString("\n## Models\n\nEach parameter is a flag of `plexus generate MODEL`, and a key under `[parameters]` or `[grid]` in a config.\n")
	for _, m := range catalog.Models() {
		cmd, _, _ := generate.Find([]string{m.Info().Name})
		fmt.Fprintf(&b, "\n### %s\n\n%s.\n", cmd.Name(), cmd.Short)
		flags(cmd.LocalFlags(), m.Parameters(), common)
		if presets := m.Info().Presets; presets != nil {
			b.WriteString("\n| preset | meaning |\n|---|---|\n")
			for _, p := range presets {
				row(p.Name, p.Help)
			}
		}
	}
	for _, planar := range []bool{false, true} {
		title := map[bool]string{false: "any network", true: "planar networks"}[planar]
		fmt.Fprintf(&b, "\n## Statistics of %s\n\n| name | definition |\n|---|---|\n", title)
		for _, s := range measure.Statistics() {
			if s.Planar == planar {
				row(s.Name, s.Definition)
			}
		}
	}
	return b.String()
}
