package tab

import (
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// answerDialog closes a native dialog, which would otherwise halt its page.
func (t *Tab) answerDialog(s *session, e *page.EventJavascriptDialogOpening) {
	// A person at the window answers it. A screencast does not show it.
	if t.released && !t.forwarded {
		return
	}
	accept := true
	switch e.Type {
	case page.DialogTypeAlert:
		t.addHeard(time.Now(), snapshot.Text{Text: e.Message, Live: "alert"})
	case page.DialogTypeConfirm, page.DialogTypePrompt:
		accept = e.Type == page.DialogTypeConfirm && t.confirm != nil && t.confirm(e.Message)
		if !accept && t.confirm != nil {
			t.heard.Declined = e.Message
		}
		// At most one dialog is accepted for each action.
		if accept {
			t.confirm = func(string) bool { return false }
		}
	}
	send(s, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept})
	t.signal()
}

// A page that keeps adding text must not fill the memory.
const mostHeard = 2000

func (t *Tab) addHeard(since time.Time, texts ...snapshot.Text) {
	if len(t.heard.Texts) == 0 {
		t.heard.Since = since
	}
	if len(t.heard.Texts) < mostHeard {
		t.heard.Texts = append(t.heard.Texts, texts...)
	}
}
