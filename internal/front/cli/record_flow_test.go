package cli

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/flows/flowstest"
	"github.com/surefoot/surefoot/internal/jobs/teach"
	"github.com/surefoot/surefoot/internal/page/site"
)

func TestARecordedFlowRunsWithOtherValues(t *testing.T) {
	pages := flowstest.Office(70, 17, 7)
	pages["/in"] = `<h1>Welcome</h1><form method="post"><label>User <input name="u"></label><label>Password <input type="password" name="p"></label><button>Sign in</button></form>
		<div id="b" style="position:fixed;inset:0;background:#fff"><p>We use cookies.</p><button onclick="b.remove()">Reject all</button></div>`
	pages["POST /in"] = func(w http.ResponseWriter, r *http.Request) string {
		http.Redirect(w, r, "/", http.StatusSeeOther)
		return ""
	}
	c, office := flowstest.NewClient(t, client.Always), flowstest.NewSite(t, pages)
	at, _ := site.Parse(office.URL + "/in")
	tabs, stop, done := make(chan *tab.Tab, 1), make(chan struct{}), make(chan error, 1)
	var task *record.Task
	go func() {
		var err error
		job := record.Job{Site: at, Identity: "o-brien", Values: map[string]string{"invoice": "70", "SPARE": "Attic"}, Stop: stop, OnTab: func(in *tab.Tab) { tabs <- in }}
		task, err = c.RecordTask(t.Context(), job)
		done <- err
	}()
	select {
	case err := <-done:
		t.Fatal(err)
	case in := <-tabs:
		p := browsertest.Person{T: t, Tab: in}
		p.Click("Reject all")
		p.Type("User", "annika")
		p.Type("Password", "plum-7731")
		p.Press("Enter")
		p.Type("Note", "quiet words of o-brien")
		p.Click("Archive")
		p.Read("Archived")
	}
	if close(stop); <-done != nil {
		t.Fatal("the recording failed")
	}
	office.Want(t, "/in u=annika&p=plum-7731", "/archive note=quiet+words+of+o-brien&shelf=Attic&id=70")

	var said bytes.Buffer
	a := &app{terminal: terminal{in: strings.NewReader("save\nkeep password\nkeep user\nkeep note\ndelete 1\ndelete 9\nconfirm 9\nconfirm 1\nsave\n"), out: &screen{w: &said}, err: &screen{w: &said}}}
	review := &flowReview{app: a, store: c.Files, site: at.Key, recording: teach.FromTask(task, "archive", "")}
	err := review.run(t.Context(), a.listen())
	t.Log(&said)
	for _, want := range []string{
		"first say which words confirm", "PASSWORD is a secret", "NOTE holds the identity", "step 1 opens the site", "there is no step 9", "there is no text 9", "1  Archived",
		"surefoot run archive --value INVOICE=TEXT --value NOTE=TEXT --secret PASSWORD=" + at.Key,
	} {
		if err != nil || !strings.Contains(said.String(), want) {
			t.Fatalf("%v, or no %q", err, want)
		}
	}
	c.WantNotStored(t, "plum-7731", "quiet words", "o-brien", "__SPARE__")

	book, err := flows.Load(t.Context(), c.Files, "archive")
	if err != nil || book.LearnedFromAI {
		t.Fatalf("%+v, %v", book, err)
	}
	job := flows.Job(book)
	job.Values, job.Secrets = map[string]string{"INVOICE": "7", "NOTE": "other"}, map[string]engine.Secret{"PASSWORD": {Text: "pear-1234", Site: at.Key}}
	if result, err := c.Run(t.Context(), job); err != nil || result.Outcome != report.Success || result.Phase != report.Replay || len(result.Cache.Misses) > 0 {
		t.Errorf("%+v, %v", result, err)
	}
	office.Want(t, "/in u=annika&p=pear-1234", "/archive note=other&shelf=Attic&id=7")
}
