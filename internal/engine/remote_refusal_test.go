package engine_test

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/engine/remote"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
)

func TestRemoteRefusesWhatItCannotDo(t *testing.T) {
	s := &stage{t: t, url: "https://alder.test"}
	signedIn := s.remoteBook("click Save")
	signedIn.SignIn = "alder"
	cases := map[*playbook.Playbook]string{
		signedIn: "saved sign-in",
		s.remoteBook("click Archive|Click Archive for invoice __N__"): "step 2 chooses its element by a value",
		s.remoteBook("click Invoice __N__"):                           "step 2 chooses its element by a value",
		s.remoteBook("type 3|Type the amount of invoice __N__"):       "step 2 chooses its element by a value",
		s.remoteBook("type __N__|Type __N__ as the amount"):           "",
		s.remoteBook("goto /invoices/__N__", "click __IDENTITY__"):    "",
	}
	for _, action := range []string{"select", "check", "uncheck", "hover", "press", "upload", "expect", "read"} {
		cases[s.remoteBook("click Save", action+" Shelf")] = `step 3 has the action "` + action
	}
	for book, want := range cases {
		job := engine.Job{Flow: playbookflow.Flow{}, Playbook: book, Site: site.Site{Key: book.DomainKey, Entry: book.EntryURL}, Identity: identity, Values: map[string]string{"N": "7"}}
		if _, err := remote.Compile(job, book, nil, false); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", book.Steps, err, want)
		}
	}
}

func TestAResetKeepsFollowingAPlaybookThatChecks(t *testing.T) {
	s := newStage(t, with(resetPage+"<p>Staff only</p>"))
	s.shelveRemote("expect Staff only", "type __IDENTITY__", "click Request link")
	for range 2 {
		if result := s.run(engine.Job{}, report.Success, "/mail email="+identity); result.Phase != report.Playbook || result.ScriptID != "" || len(result.Warnings) > 0 {
			t.Errorf("%+v", result)
		}
	}
}

func TestAResetKeepsNoScriptForTheRowOfOneValue(t *testing.T) {
	s := newStage(t, with(title+`<form method="post" action="/mail"><label>Email <input name="email"></label><table>
		<tr><td>Branch 7<td><button name="b" value="7">Request link</button><tr><td>Branch 17<td><button name="b" value="17">Request link</button></table></form>`))
	s.shelveRemote("type __IDENTITY__", "click Request link|Click Request link for branch __BRANCH__")
	for _, branch := range []string{"7", "17"} {
		s.run(engine.Job{Values: map[string]string{"BRANCH": branch}}, report.Success, "/mail email="+identity+"&b="+branch)
	}
}
