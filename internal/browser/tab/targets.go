package tab

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

// A form's fields fit in far less. Larger bodies are uploads.
const longestBody = 64 << 10

// handle takes in one event. It must not wait for the browser.
func (t *Tab) handle(event Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	on(event, target.AttachedToTarget, t.attached)
	on(event, target.DetachedFromTarget, func(e *target.EventDetachedFromTarget) { t.detached(string(e.SessionID)) })
	s := t.sessions[event.Session]
	if s == nil {
		return
	}
	if event.Method == "Inspector.targetCrashed" {
		t.detached(s.id)
	}
	t.handleFrames(s, event)
	t.traffic.single.handle(event)
	t.handleTraffic(s, event)
	t.handleCast(s, event)
	if t.options.Record {
		t.handleVisits(event)
	}
	on(event, page.FileChooserOpened, t.chooserOpened)
	on(event, page.JavascriptDialogOpening, func(e *page.EventJavascriptDialogOpening) { t.answerDialog(s, e) })
}

// attached prepares a page, frame or worker, which waits until it is told to run.
func (t *Tab) attached(e *target.EventAttachedToTarget) {
	s := &session{id: string(e.SessionID), conn: t.conn, detached: make(chan struct{}), worker: e.TargetInfo.Type == "worker"}
	t.sessions[s.id] = s
	defer send(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})

	send(s, network.Enable, network.EnableParams{
		MaxPostDataSize: new(int64(longestBody)), MaxTotalBufferSize: new(int64(0)), MaxResourceBufferSize: new(int64(0)),
	})
	t.intercept(s)
	if e.TargetInfo.Type != "page" && e.TargetInfo.Type != "iframe" {
		return
	}
	send(s, page.Enable, page.EnableParams{})
	send(s, runtime.Enable, cdp.Empty{})
	send(s, runtime.AddBinding, runtime.AddBindingParams{Name: binding, ExecutionContextName: worldName})
	send(s, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)})
	if locale := t.options.Locale; locale != "" {
		// An empty user agent leaves the browser's own in place.
		language, _, regional := strings.Cut(locale, "-")
		if regional {
			language = locale + "," + language
		}
		send(s, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{AcceptLanguage: language})
	}
	first, source := len(t.pages) == 0, probeSource
	if t.options.Record {
		source += ";surefoot.record()"
	} else if t.options.DrawsLazily {
		source += ";surefoot.drawLazily()"
	}
	prepared := send(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: source, WorldName: worldName, RunImmediately: new(!first || t.warmsUp),
	})

	if !e.WaitingForDebugger {
		go t.loadExistingFrames(send(s, page.GetFrameTree, cdp.Empty{}))
	}

	f := t.frame(cdp.FrameID(e.TargetInfo.TargetID))
	if e.TargetInfo.Type == "iframe" {
		if f.parent == nil {
			f.parent = t.frames[e.TargetInfo.ParentFrameID]
		}
		return
	}
	f.page, f.prepared = s, prepared
	send(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	// A window that opens unasked is an advertisement, and the run stays where it is.
	if first || t.acted != nil || t.options.Record {
		t.pages = append(t.pages, f)
	}
	if !first && t.options.Record {
		f.scripted = true
		t.noteUserAction(UserAction{Kind: Opened})
	}
	t.retargetCast()
	t.signal()
}

func (t *Tab) detached(id string) {
	s := t.sessions[id]
	if s == nil {
		return
	}
	delete(t.sessions, id)
	close(s.detached)
	t.traffic.single.endSession(id)
	t.forgetWorlds(func(w *world) bool { return w.session == s })
	had := len(t.pages)
	t.pages = slices.DeleteFunc(t.pages, func(f *frame) bool { return f.page == s })
	if had > 0 && len(t.pages) == 0 && !t.ended {
		t.ended = true
		close(t.gone)
	}
	t.retargetCast()
	t.signal()
}
