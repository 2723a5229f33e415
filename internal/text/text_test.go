package text

import (
	"io"
	"os/exec"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"example.org/plexus/internal/testenv"
)

func TestCell(t *testing.T) {
	for s, want := range map[string]string{"=1+1": "'=1+1", "@x": "'@x", " +a": "' +a", "-0.5": "-0.5", "'=x": "''=x", "3'UTR": "3'UTR", "": ""} {
		if got := Cell(s); got != want {
			t.Errorf("Cell(%q) = %q, want %q", s, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		if s := rapid.StringOf(rapid.RuneFrom([]rune("'=+-@ 1a\t"))).Draw(t, "s"); Uncell(Cell(s)) != s {
			t.Fatalf("%q came back as %q", s, Uncell(Cell(s)))
		}
	})
}

func TestCommandSurvivesTheShell(t *testing.T) {
	words := []string{"plain", "", "a b", "it's", `"$HOME"`, "a;b", "*", "`id`", "~", "line\nbreak"}
	out, err := exec.Command(testenv.Program(t, "sh"), "-c", `printf '%s|' `+Command(words...)).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(out) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}

func TestNearest(t *testing.T) {
	known := []string{"bondswitch", "structured", "mean_degree"}
	for name, want := range map[string]string{"bond": "bondswitch", "Strcutured": "structured", "mean-degree": "mean_degree", "voronoi": ""} {
		if got := Nearest(name, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	if got := strings.Join([]string{Exact(1e6), Exact(0.1), Short(1.234567), Short(123456.7)}, " "); got != "1000000 0.1 1.2346 123457" {
		t.Error(got)
	}
}

func TestLinesEndInLF(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[a\r\n]{0,12}`).Draw(t, "text")
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
		for _, r := range []io.Reader{NewReader(strings.NewReader(text)), iotest.OneByteReader(NewReader(strings.NewReader(text)))} {
			if got, err := io.ReadAll(r); err != nil || string(got) != want {
				t.Fatalf("got %q, %v", got, err)
			}
		}
	})
}
