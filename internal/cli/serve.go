package cli

import (
	"context"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"example.org/plexus/internal/web"
)

func (a *app) serveCommand() *cobra.Command {
	var port int
	var noBrowser bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open the workbench in a browser",
		Long: `Open the workbench: a page for tracing images and correcting the result, watching
models run, and measuring and fitting networks. It works offline and listens only
on this machine. Its address, which is printed, holds a token: keep it to yourself.`,
		Example: `  plexus serve
  plexus serve --port 8700 --no-browser`,
		Args:              arguments(0, 0, "only flags"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), port, !noBrowser) },
	}
	cmd.Flags().IntVar(&port, "port", 0, "listen on port `N`; 0 picks a free one")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "print the address, and open no browser")
	return cmd
}

func (a *app) serve(ctx context.Context, port int, browse bool) error {
	if port < 0 || port > 65535 {
		return usagef("--port must be from 1 to 65535, or 0 for a free one, not %d", port)
	}
	server, err := web.Listen(port, a.workers, workbench{a.workers})
	if err != nil {
		return fmt.Errorf("%w; choose another --port, or 0 for a free one", err)
	}
	if _, err := fmt.Fprintln(a.stdout, server.URL()); err != nil {
		return err // nobody could open the page
	}
	if !a.quiet {
		a.say("The workbench is at the address above. Ctrl-C ends it.")
	}
	if browse && hasDesktop() {
		tidy, err := openBrowser(server.URL())
		defer tidy()
		if err != nil {
			a.say("note: no browser could be started (%v), so open the address yourself", err)
		}
	}
	return server.Serve(ctx, func(note string) { a.say("note: %s", note) })
}

// hasDesktop is false on a login node, where xdg-open would start a text browser in the terminal.
func hasDesktop() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
}

// openBrowser opens a private file that leads on to url, since other users can
// read a browser's command line. tidy removes the file.
func openBrowser(url string) (tidy func(), err error) {
	folder, err := os.MkdirTemp("", "plexus-serve-")
	if err != nil {
		return func() {}, err
	}
	tidy = func() { os.RemoveAll(folder) }
	path := filepath.Join(folder, "workbench.html")
	page := `<!doctype html><title>plexus</title><meta http-equiv="refresh" content="0;url=` + html.EscapeString(url) + `">`
	opener := exec.Command("xdg-open", path)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", path)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", path)
	}
	if err = os.WriteFile(path, []byte(page), 0o600); err == nil {
		err = opener.Start()
	}
	if err == nil {
		go opener.Wait()
	}
	return tidy, err
}
