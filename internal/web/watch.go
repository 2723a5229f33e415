package web

import (
	"context"
	"slices"
	"time"

	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/network"
)

const (
	// copyShare is how much of a run's time goes on copying its network for the page.
	// The first few copies come sooner, and may take four times as much.
	copyShare = 0.01
	// frameTime is the least time between scenes. The page fills in the movement between them.
	frameTime = time.Second / 20
	// In slow motion a run lasts at least slowTime, and a growing model is seen at slowStages sizes.
	slowTime   = 8 * time.Second
	slowStages = 240
)

// A moment is a point on the live plots.
type moment struct {
	Share     float64    `json:"share"` // of the run that is done
	Headlines []headline `json:"headlines"`
}

// A snapshot is a copy of a run's state. It has no network if the run has none, or one too large to draw.
type snapshot struct {
	share    float64
	figures  []model.Figure
	net      *network.Network
	tooLarge bool
}

// A watcher passes snapshots from a run to the goroutine that shows them. The run
// never waits for that goroutine, and copies nothing while it is busy.
type watcher struct {
	job *job
	// wanted holds a token while the shower waits for a snapshot.
	wanted    chan struct{}
	snapshots chan snapshot

	start, copied time.Time
	// usualCopy is a running mean of what a copy takes, which spaces the scenes evenly.
	usualCopy time.Duration
	tooLarge  bool
	// last is the network as it stood when the run was stopped, if it had one.
	last *network.Network
}

func newWatcher(j *job) *watcher {
	return &watcher{job: j, wanted: make(chan struct{}, 1), snapshots: make(chan snapshot, 1), start: time.Now()}
}

// watch is the run's [model.Run.Watch]. ctx is the job's.
func (w *watcher) watch(ctx context.Context, m model.Moment) (err error) {
	w.job.progress("Generating", m.Done, m.Total)
	share := float64(m.Done) / float64(max(m.Total, 1))
	var spare time.Duration
	if w.job.Slow && m.Network != nil {
		spare = time.Until(w.start.Add(time.Duration(share * float64(slowTime))))
		pause(ctx, spare)
	}
	if wasStopped(ctx) && m.Network != nil {
		if w.last, err = m.Network(); err == nil {
			return ctx.Err()
		}
	}
	if affordable := spare > 0 || float64(w.usualCopy) <= copyShare*float64(time.Since(w.copied)); !affordable || len(w.wanted) == 0 {
		return nil
	}
	<-w.wanted
	s := snapshot{share: share, figures: slices.Clone(m.Figures)}
	if m.Network != nil && !w.tooLarge {
		w.copied = time.Now()
		s.net, _ = m.Network() // a copy that fails must not end the run
		w.usualCopy += (min(time.Since(w.copied), longestCopy(s.net)) - w.usualCopy) / 4
		if w.tooLarge = s.net != nil && !drawable(s.net); w.tooLarge {
			s.net, s.tooLarge, w.usualCopy = nil, true, 0
		}
	}
	w.snapshots <- s
	return nil
}

// longestCopy is several times what a copy takes. Any more was spent waiting for a
// busy machine, and charging it to the copy would freeze the picture for seconds.
func longestCopy(net *network.Network) time.Duration {
	longest := 5 * time.Millisecond
	if net != nil {
		longest += time.Duration(net.Graph.Nodes()+net.Graph.Edges()) * time.Microsecond
	}
	return longest
}

// show sends the page each snapshot's statistics and scene, until ctx ends. It
// rests for idle times as long as it works.
func (w *watcher) show(ctx context.Context, a *artist, idle time.Duration) error {
	for {
		w.wanted <- struct{}{}
		select {
		case <-ctx.Done():
			return nil
		case s := <-w.snapshots:
			began := time.Now()
			e, err := s.event(ctx, a)
			if ctx.Err() != nil {
				return nil
			} else if err != nil {
				return err
			}
			w.job.send(e)
			work := time.Since(began)
			pause(ctx, max(frameTime-work, idle*work))
		}
	}
}

func (s snapshot) event(ctx context.Context, a *artist) (event, error) {
	e := event{Moment: &moment{Share: s.share, Headlines: figureHeadlines(s.figures)}}
	if s.tooLarge {
		e.Undrawn = undrawn()
	}
	if s.net == nil {
		return e, nil
	}
	statistics, err := measure.Compute(ctx, s.net, measure.Options{Only: headlineNames(s.net), Workers: 1})
	if err != nil {
		return e, err
	}
	e.Moment.Headlines = append(e.Moment.Headlines, headlinesOf(s.net, statistics)...)
	e.Scene, err = a.draw(ctx, s.net)
	return e, err
}

// figureHeadlines leaves out the figures that only count the work.
func figureHeadlines(figures []model.Figure) []headline {
	headlines := []headline{}
	for _, f := range figures {
		if _, err := measure.Find(f.Name); err != nil && !slices.Contains([]string{"trials", "accepted", "attempts"}, f.Name) {
			headlines = append(headlines, newHeadline(f.Name, f.Name, f.Value))
		}
	}
	return headlines
}

func pause(ctx context.Context, d time.Duration) {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
}
