package live

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

const (
	// maxFeed holds a debugger's pictures of some fifty steps, or a batch of ten thousand sites.
	maxFeed = 16 << 20
	// heartbeat is below the time after which proxies drop a silent stream.
	heartbeat = 15 * time.Second
)

// An Event is one message to a follower. One without a name is a heartbeat.
type Event struct {
	// ID counts from 1. It is 0 in a picture, which is never kept.
	ID   int
	Name string
	Data json.RawMessage
}

// A Picture is the page as it is now, with nothing masked.
type Picture struct {
	JPEG   []byte  `json:"jpeg"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	URL    string  `json:"url"`
}

// A feed is a run's events. The run only appends, and each follower reads at its own pace.
type feed struct {
	events     []Event
	last, size int
	// changed is closed and replaced at each change.
	changed chan struct{}
}

func (f *feed) add(name string, data any) {
	text, _ := json.Marshal(data) // all events are plain data
	f.last++
	f.events, f.size = append(f.events, Event{f.last, name, text}), f.size+len(text)
	for f.size > maxFeed && len(f.events) > 1 {
		f.size -= len(f.events[0].Data)
		f.events[0], f.events = Event{}, f.events[1:]
	}
	f.notify()
}

func (f *feed) notify() {
	close(f.changed)
	f.changed = make(chan struct{})
}

func (f *feed) after(id int) []Event {
	return slices.Clone(f.events[len(f.events)-min(max(0, f.last-id), len(f.events)):])
}

func (r *Run) show(t *tab.Tab) {
	r.begin()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tab = t
	r.feed.notify()
}

// Follow sends the events after the one with that id, and pictures if they are wanted,
// until the run or ctx ends or send fails. However long send takes, the run does not wait.
func (r *Run) Follow(ctx context.Context, after int, withPictures bool, send func(Event) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	var watched *tab.Tab
	pictures := make(chan tab.Picture)
	for {
		r.mu.Lock()
		events, changed, shown, done := r.feed.after(after), r.feed.changed, r.tab, r.info.State == Done
		after = r.feed.last
		r.mu.Unlock()
		if withPictures && shown != nil && shown != watched {
			watched = shown
			go watch(ctx, shown, pictures)
		}
		for _, event := range events {
			if err := send(event); err != nil {
				return err
			}
		}
		if done {
			return nil
		}
		var err error
		select {
		case <-changed:
		case picture := <-pictures:
			data, _ := json.Marshal(Picture(picture))
			err = send(Event{Name: "picture", Data: data})
		case <-beat.C:
			err = send(Event{})
		case <-ctx.Done():
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
	}
}

// watch ends with its tab. The tab drops the pictures that come while one waits here.
func watch(ctx context.Context, t *tab.Tab, pictures chan<- tab.Picture) {
	_ = t.Screencast(ctx, func(picture tab.Picture) {
		select {
		case pictures <- picture:
		case <-ctx.Done():
		}
	})
}
