package tab

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A UserActionKind is the kind of thing that a person did.
type UserActionKind string

// The kinds of action.
const (
	// Clicked is also Enter or Space on a control.
	Clicked UserActionKind = "click"
	// Entered is Enter in a field.
	Entered UserActionKind = "enter"
	// Edited is any change of a field.
	Edited UserActionKind = "input"
	// Visited is an address that was typed, and Returned one that was reloaded or taken from the history.
	Visited  UserActionKind = "visit"
	Returned UserActionKind = "return"
	// Opened is a new tab.
	Opened UserActionKind = "tab"
)

// A UserAction is one thing that a person did while the tab was recording.
type UserAction struct {
	Kind UserActionKind
	At   time.Time
	// Page is as it was just before. It is nil while the typing in one field goes on.
	Page *snapshot.Snapshot
	Ref  snapshot.Ref
	// Value is what the field now holds, or the address. A password or a code shows as one bullet.
	Value string
	// Unmarked is set on a click where nothing marks a control.
	Unmarked bool
	// Requests counts those from before.
	Requests int

	frame *frame
	own   string
	all   *savedFrame
}

// A savedFrame is a frame, and those inside it, as they were last seen. It outlasts their documents.
type savedFrame struct {
	document int
	seen     string
	inside   map[snapshot.Ref]*savedFrame
}

// UserActions are taken several times a second. A person cannot do this many in between.
const mostUserActions = 2000

func (t *Tab) noteUserAction(action UserAction) {
	if len(t.actions) < mostUserActions {
		action.At, action.Requests = time.Now(), len(t.traffic.all)
		t.actions = append(t.actions, action)
	}
	t.signal()
}

func (t *Tab) handleUserAction(s *session, e *runtime.EventBindingCalled) {
	var said struct {
		Action   UserActionKind `json:"action"`
		Node     int            `json:"node"`
		Value    string         `json:"value"`
		Unmarked bool           `json:"unmarked"`
		Page     string         `json:"page"`
	}
	f := t.senderFrame(s, e)
	if f == nil || jsonv2.Unmarshal([]byte(e.Payload), &said, lenient) != nil {
		return
	}
	top := f.top()
	t.noteUserAction(UserAction{
		Kind: said.Action, Ref: snapshot.Ref{Document: f.world.document, Node: said.Node}, Value: said.Value, Unmarked: said.Unmarked,
		frame: f, own: said.Page, all: t.saveFrame(top),
	})
	// The person may have turned back to an older tab.
	if i := slices.Index(t.pages, top); i >= 0 {
		t.pages = append(slices.Delete(t.pages, i, i+1), top)
		t.retargetCast()
	}
}

func (f *frame) top() *frame {
	for f.parent != nil {
		f = f.parent
	}
	return f
}

func (t *Tab) saveFrame(f *frame) *savedFrame {
	if f.world == nil {
		return nil
	}
	m := &savedFrame{document: f.world.document, seen: f.world.seen, inside: map[snapshot.Ref]*savedFrame{}}
	for _, child := range t.frames {
		if child.parent == f {
			m.inside[child.owner] = t.saveFrame(child)
		}
	}
	return m
}

// handleVisits tells a person's navigations from those that a page asked for.
func (t *Tab) handleVisits(event Event) {
	on(event, page.FrameRequestedNavigation, func(e *page.EventFrameRequestedNavigation) {
		if e.Disposition == page.ClientNavigationDispositionCurrentTab {
			t.frame(e.FrameID).scripted = true
		}
	})
	on(event, page.FrameStartedNavigating, func(e *page.EventFrameStartedNavigating) {
		f, kind := t.frame(e.FrameID), string(e.NavigationType)
		f.destination = e.URL
		if f.page != nil && (strings.HasPrefix(kind, "history") || strings.HasPrefix(kind, "reload") && !f.scripted) {
			f.destination = ""
			t.noteUserAction(UserAction{Kind: Returned, Value: e.URL})
		}
	})
	on(event, page.NavigatedWithinDocument, func(e *page.EventNavigatedWithinDocument) {
		if f := t.frame(e.FrameID); f.loading == nil && e.NavigationType == page.NavigatedWithinDocumentNavigationTypeFragment {
			f.scripted = false
		}
	})
	on(event, page.FrameNavigated, func(e *page.EventFrameNavigated) {
		f := t.frame(e.Frame.ID)
		if f.page != nil && !f.scripted && f.destination != "" && strings.HasPrefix(e.Frame.URL, "http") {
			t.noteUserAction(UserAction{Kind: Visited, Value: f.destination})
		}
		// A new tab is blank before it gets the document that it was opened for.
		f.scripted, f.destination = f.scripted && e.Frame.URL == "about:blank", ""
	})
}

// UserActions returns what the person has done since the last call, in order.
func (t *Tab) UserActions(ctx context.Context) []UserAction {
	t.mu.Lock()
	actions := t.actions
	t.actions = nil
	t.mu.Unlock()
	for i := range actions {
		action := &actions[i]
		if action.own == "" || action.rebuildPage() {
			continue
		}
		// The person was in a frame before any look had found it.
		_, _ = t.Look(ctx, snapshot.Selectors{})
		t.mu.Lock()
		action.all = t.saveFrame(action.frame.top())
		t.mu.Unlock()
		action.rebuildPage()
	}
	return actions
}

// rebuildPage builds the action's Page from the saved frames and its own document, and reports whether that document was among them.
func (d *UserAction) rebuildPage() (placed bool) {
	d.Page = &snapshot.Snapshot{}
	var add func(m *savedFrame, owner *snapshot.Element)
	add = func(m *savedFrame, owner *snapshot.Element) {
		if m == nil {
			return
		}
		seen, first := m.seen, len(d.Page.Elements)
		if m.document == d.Ref.Document {
			seen, placed = d.own, true
		}
		var part snapshot.Snapshot
		if jsonv2.Unmarshal([]byte(seen), &part, lenient) != nil {
			return
		}
		merge(d.Page, &part, m.document, owner)
		for _, el := range d.Page.Elements[first:] {
			add(m.inside[el.Ref], &el)
		}
	}
	add(d.all, nil)
	return placed
}
