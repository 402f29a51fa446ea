package tab

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// probeSource is the bundle of web/probe. `make web` builds it.
//
//go:embed probe.js
var probeSource string

const (
	worldName = "surefoot"
	binding   = "surefootReport"
	// Handles on page objects are made in this group, and released together.
	handles = "surefoot"
)

// A world is the probe in one document.
type world struct {
	session  *session
	id       runtime.ExecutionContextID
	uniqueID string
	document int
	// seen is the last look, which a recording keeps.
	seen string
	// unreadSince is the time of a change that the probe has yet to read for new texts, or zero.
	unreadSince time.Time
}

// A message is a notification from the probe.
type message struct {
	Kind    string          `json:"kind"`
	Touched bool            `json:"touched"`
	Texts   []snapshot.Text `json:"texts"`
}

func (t *Tab) handleProbeMessage(s *session, e *runtime.EventBindingCalled) {
	var m message
	if e.Name != binding || jsonv2.Unmarshal([]byte(e.Payload), &m, lenient) != nil {
		return
	}
	switch m.Kind {
	case "delivered", "vetoed":
		select {
		case t.verdicts <- m:
		default:
		}
	case "unread":
		if f := t.senderFrame(s, e); f != nil {
			f.world.unreadSince = time.Now()
		}
		return
	case "texts":
		since := time.Now()
		if f := t.senderFrame(s, e); f != nil {
			since, f.world.unreadSince = cmp.Or(f.world.unreadSince, since), time.Time{}
		}
		if len(m.Texts) == 0 {
			return
		}
		t.addHeard(since, m.Texts...)
	case "userAction":
		t.handleUserAction(s, e)
	}
	t.signal()
}

// senderFrame returns the frame that a message is from, or nil if its document is gone.
func (t *Tab) senderFrame(s *session, e *runtime.EventBindingCalled) *frame {
	for _, f := range t.frames {
		if w := f.world; w != nil && w.session == s && w.id == e.ExecutionContextID {
			return f
		}
	}
	return nil
}

// call runs a function of the probe. The answer's Value is its result as JSON.
func (w *world) call(name string, args ...any) answer[*runtime.RemoteObject] {
	return w.evaluate(name, args, true)
}

// ask is call for a result that is needed at once.
func ask[R any](ctx context.Context, w *world, name string, args ...any) (result R, err error) {
	object, err := w.call(name, args...)(ctx)
	if err == nil {
		err = jsonv2.Unmarshal(object.Value, &result, lenient)
	}
	return result, err
}

// A probeError is an exception in the probe itself.
type probeError struct{ error }

// evaluate passes the arguments as JSON, so no text is ever run as code.
func (w *world) evaluate(name string, args []any, byValue bool) answer[*runtime.RemoteObject] {
	list, err := jsonv2.Marshal(args, lenient)
	if err != nil {
		return func(context.Context) (*runtime.RemoteObject, error) { return nil, err }
	}
	pending := send(w.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: "surefoot." + name + "(..." + string(list) + ")", UniqueContextID: w.uniqueID,
		ReturnByValue: &byValue, AwaitPromise: new(name == "look"), ObjectGroup: handles,
	})
	return func(ctx context.Context) (*runtime.RemoteObject, error) {
		result, err := pending(ctx)
		if err == nil && result.ExceptionDetails != nil {
			err = probeError{fmt.Errorf("the probe failed in %s: %.300s", name, result.Result.Description)}
		}
		return result.Result, err
	}
}

// nodes runs a function of the probe that returns a list of nodes, and answers with handles on them.
func (w *world) nodes(ctx context.Context, name string, args ...any) ([]runtime.RemoteObjectID, error) {
	list, err := w.evaluate(name, args, false)(ctx)
	if err != nil {
		return nil, err
	}
	entries, err := send(w.session, runtime.GetProperties, runtime.GetPropertiesParams{ObjectID: list.ObjectID, OwnProperties: new(true)})(ctx)
	var nodes []runtime.RemoteObjectID
	for _, entry := range entries.Result {
		if entry.Value != nil && entry.Value.Subtype == "node" {
			nodes = append(nodes, entry.Value.ObjectID)
		}
	}
	return nodes, err
}

// adopt shows the probe a node that only the browser could find, and returns its handle.
func (w *world) adopt(ctx context.Context, node cdp.BackendNodeID) (snapshot.Ref, error) {
	ref := snapshot.Ref{Document: w.document}
	resolved, err := send(w.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: w.id, ObjectGroup: handles})(ctx)
	if err != nil {
		return ref, err
	}
	adopted, err := send(w.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: "function () { return surefoot.adopt(this) }", ObjectID: resolved.Object.ObjectID, ReturnByValue: new(true),
	})(ctx)
	if err == nil {
		err = jsonv2.Unmarshal(adopted.Result.Value, &ref.Node)
	}
	return ref, err
}

func (w *world) dropHandles() {
	send(w.session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: handles})
}
