package cli

import (
	"os"
	"slices"
	"testing"
)

func TestExpandWildcards(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"b.tif", "a.tif", "[1] c.png", "1 d.png"} {
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got := expandWildcards([]string{"trace", "*.tif", "[1]*", "*.jpg", "--table", "all.csv"})
	if want := []string{"trace", "a.tif", "b.tif", "[1] c.png", "*.jpg", "--table", "all.csv"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
