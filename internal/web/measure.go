package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"

	"example.org/plexus/internal/report"
	"example.org/plexus/internal/table"
	"example.org/plexus/measure"
)

// Opened is a network that has been read, and is yet to be measured.
type Opened struct {
	// Subject lacks only its Result.
	Subject report.Subject
	Options measure.Options
	Notes   []string
}

// measure shows a network's cheap statistics at once, and then all, since its paths may take minutes.
func (s *Server) measure(ctx context.Context, j *job) error {
	task, err := s.task(j, "measure")
	if err != nil {
		return err
	}
	name := stem(task.File.Name)
	j.send(event{Command: commandLine(task.Args, name+"-statistics.csv")})
	opened, err := s.commands.Read(ctx, task)
	if err != nil {
		return err
	}
	j.progress("Measuring", 0, 0)
	subject, options := opened.Subject, opened.Options
	options.Workers, options.Progress = s.workers, func(done, total int64) { j.progress("Measuring", done, total) }
	compute := func(options measure.Options) (r *result, err error) {
		if subject.Result, err = measure.Compute(ctx, subject.Network, options); err != nil {
			return nil, fmt.Errorf("%s: %w", subject.Title, err)
		}
		r = resultOf(subject.Network, subject.Entry)
		r.Notes = opened.Notes
		return r, r.addStandardPlots(ctx, subject.Entry)
	}
	cheap := options
	cheap.Cheap = true
	r, err := compute(cheap)
	if err != nil {
		return err
	}
	j.send(event{Result: r})
	picture := s.portrait(subject.Network)
	show := sync.OnceValue(func() error { return picture.send(ctx, j, new(artist)) })
	if subject.Network.Map != nil { // it needs no layout
		show()
	}
	if r, err = compute(options); err != nil {
		return err
	}
	r.Files = s.results.put("measure", []File{
		PlainFile(name+"-statistics.csv", func(_ context.Context, w io.Writer) error {
			return table.Spreadsheet([]table.Entry{subject.Entry}).WriteCSV(w)
		}),
		PlainFile(name+"-statistics.json", func(_ context.Context, w io.Writer) error { return json.NewEncoder(w).Encode(subject.Entry) }),
		PlainFile(name+"-report.html", func(ctx context.Context, w io.Writer) error {
			document, err := report.Networks(ctx, []report.Subject{subject}, commandLine(task.Args, name+"-report.html"))
			if err != nil {
				return err
			}
			return document.Write(ctx, w)
		}),
	})
	j.send(event{Result: r})
	return show()
}

// addStandardPlots adds the plots that a report on the entry would have.
func (r *result) addStandardPlots(ctx context.Context, e table.Entry) error {
	document, err := report.Networks(ctx, []report.Subject{{Entry: e}}, "")
	if err != nil {
		return err
	}
	for _, section := range document.Sections {
		for _, block := range section.Blocks {
			if f, ok := block.(report.Figure); ok {
				if err := r.addPlot(ctx, f.Figure, f.Caption); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// Fitted is a finished or stopped fit.
type Fitted struct {
	// Answer is the verdict, in a sentence or two.
	Answer string
	Notes  []string
	// Files makes the report, the best config, and an archive of all that the command writes.
	Files func(context.Context) ([]File, error)
}

func (s *Server) fit(ctx context.Context, j *job) error {
	j.fixSeed()
	task, err := s.task(j, "fit")
	if err != nil {
		return err
	}
	j.send(event{Command: commandLine(task.Args, "fit")})
	task.Args = append(task.Args, "-o", "fit")
	fitted, unfinished := s.commands.Fit(ctx, task)
	if fitted == nil || j.page.Err() != nil {
		return unfinished
	}
	j.progress("Writing the report", 0, 0)
	files, err := fitted.Files(j.page)
	if err != nil {
		return err
	}
	j.send(event{Result: &result{Title: fitted.Answer, Notes: fitted.Notes, Files: s.results.put("fit", files)}})
	return unfinished
}
