package flows_test

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/flows/flowstest"
)

type (
	pages  = flowstest.Pages
	values = map[string]string
)

type rig struct {
	*testing.T
	flowstest.Client
	site *flowstest.Site
}

func newRig(t *testing.T, site pages) rig {
	t.Parallel()
	return rig{t, flowstest.NewClient(t, client.Always), flowstest.NewSite(t, site)}
}

// flow returns the job of a playbook with these fields.
func (r rig) flow(fields string, given values) engine.Job {
	r.Helper()
	book, err := playbook.Parse(fmt.Appendf(nil, `{"version": 1, "entryUrl": %q, %s}`, r.site.URL+"/", strings.ReplaceAll(fields, "SITE", r.site.URL)))
	if err != nil {
		r.Fatal(err)
	}
	job := flows.Job(book)
	job.Values = given
	return job
}

func (r rig) run(job engine.Job, want report.Outcome, posts ...string) report.Result {
	r.Helper()
	result, err := r.Client.Run(r.Context(), job)
	if err != nil || result.Outcome != want {
		r.Fatalf("got %+v, %v; want %s", result, err, want)
	}
	r.site.Want(r, posts...)
	return result
}

const archive = `"name": "archive", "steps": [
	{"action": "type", "target": "__NOTE__", "instruction": "Type the note"},
	{"action": "select", "target": "Shelf", "value": "basement"},
	{"action": "click", "target": "Archive", "instruction": "Click Archive for invoice __INVOICE__"},
	{"action": "read", "target": "the receipt number", "as": "receipt"}]`

func TestAValueChoosesItsRow(t *testing.T) {
	r := newRig(t, flowstest.Office(70, 17, 7, 1002))
	for i, c := range [][2]string{{"17", "quiet words"}, {"7", "Archive"}, {"1002", "Invoices"}, {"70", "x"}} {
		invoice, note := c[0], c[1]
		result := r.run(r.flow(archive, values{"invoice": invoice, "NOTE": note}), report.Success, "/archive note="+strings.ReplaceAll(note, " ", "+")+"&shelf=Basement&id="+invoice)
		if !maps.Equal(result.Outputs, values{"receipt": "R-" + invoice}) || (result.Phase == report.Replay) != (i > 0) || i > 0 && result.Cache.Hits != 4 {
			t.Errorf("%+v", result)
		}
	}
	// Each of these rows has a 7 of its own, as its number of items.
	r.site.Show(flowstest.Office(70))
	if result := r.run(r.flow(archive, values{"INVOICE": "7", "NOTE": "x"}), report.Failed); result.Committed || !strings.HasPrefix(result.Reason, "step 3") {
		t.Errorf("%+v", result)
	}
	r.WantNotStored(t, "quiet words", "R-17")
}

func TestBadValuesAreNamedBeforeTheFirstStep(t *testing.T) {
	r := newRig(t, nil)
	for want, given := range map[string]values{"INVOICE": {"NOTE": "x"}, "give INVOICE a text": {"NOTE": "x", "INVOICE": " "}} {
		if result := r.run(r.flow(archive, given), report.NeedsInput); !strings.Contains(result.Reason, want) || len(result.Phases) > 0 {
			t.Errorf("%+v", result)
		}
	}
	if _, err := r.Client.Run(t.Context(), r.flow(archive, values{"NOTE": "x", "INVOCE": "7"})); err == nil || !strings.Contains(err.Error(), `"INVOCE"; its values are NOTE, INVOICE`) {
		t.Errorf("an unknown value gave %v", err)
	}
}

func TestAnEditKeepsTheOtherFingerprints(t *testing.T) {
	form := func(heading string) pages {
		return pages{"/": `<h1>` + heading + `</h1><form method="post" action="/do"><label>Name <input name="n"></label><label><input type="checkbox" name="c"> Public</label><button>Apply</button></form>`, "POST /do": "<p>Applied</p>"}
	}
	r := newRig(t, form("Staging"))
	steps := `"name": "apply", "steps": [%s {"action": "click", "target": "Apply"}, {"action": "expect", "target": "Applied"}]`
	r.run(r.flow(fmt.Sprintf(steps, ""), nil), report.Success, "/do n=")
	edited := fmt.Sprintf(steps, `{"action": "check", "target": "Public"},`)
	r.site.Show(form("Production"))
	r.run(r.flow(edited, nil), report.Failed)
	r.site.Show(form("Staging"))
	for _, cold := range []int{1, 0} {
		if result := r.run(r.flow(edited, nil), report.Success, "/do n=&c=on"); result.Cache.Misses[report.Cold] != cold || result.Cache.Hits != 3-cold {
			t.Errorf("%+v", result.Cache)
		}
	}
}

func TestEveryKindOfStep(t *testing.T) {
	r := newRig(t, pages{"/": `<style>#menu a {display: none} #menu:hover a {display: inline}</style>
		<div id="menu"><span>Tools</span> <a href="/form">Import</a></div>`,
		"/form": `<form onsubmit="send(); return false"><label><input type="checkbox" id="mails" checked> Send mails</label>
		<label>Attach a file<input type="file" id="f" hidden></label>
		<span id="l">Colour</span><div role="combobox" aria-labelledby="l" tabindex="0" id="colour" onclick="list.hidden = false">Red</div>
		<ul role="listbox" id="list" hidden onclick="colour.textContent = event.target.textContent; this.hidden = true"><li role="option">Red<li role="option">Green</ul>
		<label>Title <input id="title"></label></form><p>State: <b id="state">new</b></p>
		<script>async function send() {
			await fetch('/do', {method: 'POST', body: [mails.checked, f.files[0].name, await f.files[0].text(), colour.textContent, title.value]})
			state.textContent = 'queued'; setTimeout(() => state.textContent = 'imported', 500)
		}</script>`, "POST /do": ""})
	folder, outside := t.TempDir(), filepath.Join(t.TempDir(), "key.txt")
	for _, err := range []error{os.WriteFile(filepath.Join(folder, "a.txt"), []byte("één"), 0o600), os.WriteFile(outside, nil, 0o600), os.Symlink(outside, filepath.Join(folder, "link"))} {
		if err != nil {
			t.Fatal(err)
		}
	}
	job := r.flow(`"steps": [{"action": "hover", "target": "Tools"}, {"action": "click", "target": "Import"}, {"action": "uncheck", "target": "Send mails"},
		{"action": "upload", "target": "Attach a file", "value": "__FILE__"}, {"action": "select", "target": "Colour", "value": "Green"},
		{"action": "expect", "target": "Colour", "value": "Green"}, {"action": "type", "target": "Mine", "instruction": "Type the title"},
		{"action": "press", "value": "enter"}, {"action": "read", "target": "the state", "as": "state"}]`, nil)
	job.Uploads, _ = flows.Uploads([]string{folder})
	for _, refused := range []string{outside, filepath.Join(folder, "link"), filepath.Join(folder, "..", "002", "key.txt"), folder} {
		job.Values = values{"FILE": refused}
		if result := r.run(job, report.Failed); result.ReasonCode != report.BadInput {
			t.Errorf("%s: %+v", refused, result)
		}
	}
	job.Values = values{"FILE": filepath.Join(folder, "a.txt")}
	for range 2 {
		if result := r.run(job, report.Success, "/do false,a.txt,één,Green,Mine"); result.Outputs["state"] != "imported" {
			t.Errorf("%+v", result)
		}
	}
}

func TestWhatALastCheckProves(t *testing.T) {
	const form = `<h1>Tags</h1><form method="post" action="/"><button>Save</button></form>`
	answering := func(status int, html string) func(http.ResponseWriter, *http.Request) string {
		return func(w http.ResponseWriter, _ *http.Request) string {
			w.WriteHeader(status)
			return html
		}
	}
	for name, c := range map[string]struct {
		answer any
		check  string
		want   report.Outcome
	}{
		"new text":                 {form + "<p>Tag saved</p>", `"target": "Tag saved"`, report.Success},
		"an output in its label":   {`<label>Receipt <output>R-7</output></label>`, `"target": "Receipt", "value": "R-7"`, report.Success},
		"a failed record beside":   {`<h1>Builds</h1><table><tr><th>Build<th>State<tr><td>4<td>failed</table>`, `"target": "Builds"`, report.Success},
		"text that was there":      {form, `"target": "Tags"`, report.Unconfirmed},
		"a denial":                 {"<p>Tag not saved</p>", `"target": "Tag saved"`, report.Unconfirmed},
		"another number":           {"<dl><dt>Count<dd>17</dl>", `"target": "Count", "value": "7"`, report.Unconfirmed},
		"an error beside":          {`<p class="error">The name is taken</p><p>Tag saved</p>`, `"target": "Tag saved"`, report.Unconfirmed},
		"the server's own failure": {answering(500, "<p>Tag saved</p>"), `"target": "Tag saved"`, report.Unconfirmed},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, pages{"/": form, "POST /": c.answer})
			result, err := r.Client.Run(t.Context(), r.flow(`"steps": [{"action": "click", "target": "Save"}, {"action": "expect", `+c.check+`}]`, nil))
			if succeeded := result.Outcome == report.Success; err != nil || succeeded != (c.want == report.Success) || !result.Committed {
				t.Errorf("%+v, %v", result, err)
			}
			r.site.Want(t, "/")
		})
	}
}

func TestAFlowGoesOnWithItsOwnRecord(t *testing.T) {
	ticket := func(title string) string {
		return `<h1>` + title + `</h1><form method="post" action="/close"><button>Resolve</button></form>`
	}
	site := pages{
		"/":  `<ul><li>#1 <a href="/1">Open</a><li>#2 <a href="/2">Open</a><li>#3 <a href="/3">Open</a></ul>`,
		"/1": ticket("The printer is out of paper"), "/2": ticket("New chairs"), "/3": ticket("Delete your account"), "POST /close": "<p>Resolved</p>",
	}
	r := newRig(t, site)
	const steps = `"steps": [{"action": "click", "target": "Open", "instruction": "Click Open for __ID__"}, {"action": "click", "target": "Resolve"}, {"action": "expect", "target": "Resolved"}]`
	r.run(r.flow(steps, values{"ID": "1"}), report.Success, "/close")
	r.run(r.flow(steps, values{"ID": "2"}), report.Success, "/close")
	r.run(r.flow(steps, values{"ID": "3"}), report.Failed)
}

func TestNoStepFollowsARefusedWrite(t *testing.T) {
	r := newRig(t, pages{"/": `<button onclick="fetch('/add', {method: 'POST'})">Add</button><form method="post" action="/publish"><button>Publish</button></form>`})
	r.run(r.flow(`"steps": [{"action": "click", "target": "Add"}, {"action": "click", "target": "Publish"}]`, nil), report.Failed, "/add")
}

func TestASavedSignIn(t *testing.T) {
	var epoch atomic.Int32
	user := func(r *http.Request) string {
		cookie, err := r.Cookie("session")
		if err != nil || !strings.HasSuffix(cookie.Value, fmt.Sprint("-token-", epoch.Load())) {
			return ""
		}
		return strings.Split(cookie.Value, "-")[0]
	}
	r := newRig(t, pages{
		"/in": `<form method="post"><label>User <input name="u"></label><label>Password <input type="password" name="p"></label><button>Sign in</button></form>`,
		"POST /in": func(w http.ResponseWriter, r *http.Request) string {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: fmt.Sprint(r.FormValue("u"), "-token-", epoch.Load()), HttpOnly: true})
			return `<p>Welcome back</p><script>localStorage.kept = 'stored-token'</script>`
		},
		// A stranger may post too.
		"/": func(_ http.ResponseWriter, r *http.Request) string {
			link := map[bool]string{true: `<a href="/in">Sign in</a>`, false: `<a href="/out">Sign out</a>`}[user(r) == ""]
			return link + `<form method="post" action="/post"><input type="hidden" name="by" value="` + user(r) + `"><input type="hidden" name="kept" id="kept"><button>Post</button></form>
				<script>kept.value = localStorage.kept</script>`
		},
		"POST /post": "<p>Posted</p>",
	})
	job := func(user string) engine.Job {
		job := r.flow(`"name": "post", "signIn": "door", "steps": [{"action": "click", "target": "Post"}, {"action": "expect", "target": "Posted"}]`, values{"USER": user})
		job.Secrets = map[string]engine.Secret{"PASSWORD": {Text: "plum-7731", Site: r.site.URL}}
		return job
	}
	byHand := job("")
	byHand.Values = nil
	if result := r.run(byHand, report.NeedsInput); result.ReasonCode != report.SignedOut {
		t.Errorf("%+v", result)
	}
	door := r.flow(`"name": "door", "steps": [{"action": "goto", "target": "SITE/in"}, {"action": "type", "target": "__USER__"}, {"action": "type", "target": "__PASSWORD__"},
		{"action": "click", "target": "Sign in"}, {"action": "expect", "target": "Welcome back"}]`, nil)
	if _, err := flows.Put(t.Context(), r.Files, door.Playbook); err != nil {
		t.Fatal(err)
	}
	r.run(job("ann"), report.Success, "/in u=ann&p=plum-7731", "/post by=ann&kept=stored-token")
	r.run(job("bob"), report.Success, "/in u=bob&p=plum-7731", "/post by=bob&kept=stored-token")
	r.run(job("ann"), report.Success, "/post by=ann&kept=stored-token")
	epoch.Add(1)
	r.run(job("ann"), report.Success, "/in u=ann&p=plum-7731", "/post by=ann&kept=stored-token")
	r.WantNotStored(t, "-token", "plum-7731")
}

func TestAPageThatListsNoUsersHasNotRefusedTheSignIn(t *testing.T) {
	r := newRig(t, pages{
		"/":        `<form method="post" action="/in"><label>User <input name="u"></label><button>Sign in</button></form>`,
		"POST /in": `<p>You are currently not following any users, so there is no content to display.</p><a href="/on">Settings</a>`,
		"/on":      `<p>Your profile</p>`,
	})
	job := r.flow(`"steps": [{"action": "type", "target": "__IDENTITY__"}, {"action": "click", "target": "Sign in"},
		{"action": "click", "target": "Settings"}, {"action": "expect", "target": "Your profile"}]`, nil)
	job.Identity = "annika"
	r.run(job, report.Success, "/in u=annika")
}

func TestAnEditedRowIsNotTheLearnedOne(t *testing.T) {
	r := newRig(t, pages{"/": `<form method="post"><label>Note <input></label><ul><li>Alice <button name="who" value="a">Remove</button><li>Bob <button name="who" value="b">Remove</button></ul></form>`, "POST /": "Removed"})
	for name, post := range map[string]string{"Alice": "/ who=a", "Bob": "/ who=b"} {
		r.run(r.flow(strings.ReplaceAll(`"name": "remove", "steps": [{"action": "type", "target": "WHO", "instruction": "Type the note"},
			{"action": "click", "target": "Remove", "instruction": "Click Remove for WHO"}, {"action": "expect", "target": "Removed"}]`, "WHO", name), nil), report.Success, post)
	}
}

func TestARowThatShowedAShortValueFollowsIt(t *testing.T) {
	orders := func(numbers ...string) pages {
		list := ""
		for _, n := range numbers {
			list += `<li>Order ` + n + ` <button name="id" value="` + n + `">Cancel</button>`
		}
		return pages{"/": `<label>Filter <input></label><form method="post"><ul>` + list + `</ul></form>`, "POST /": "Cancelled"}
	}
	r := newRig(t, orders("7"))
	const steps = `"steps": [{"action": "type", "target": "__ID__", "instruction": "Type the filter"}, {"action": "click", "target": "Cancel"}, {"action": "expect", "target": "Cancelled"}]`
	r.run(r.flow(steps, values{"ID": "7"}), report.Success, "/ id=7")
	r.run(r.flow(steps, values{"ID": "8"}), report.Failed)
	r.site.Show(orders("7", "8"))
	r.run(r.flow(steps, values{"ID": "8"}), report.Success, "/ id=8")
}
