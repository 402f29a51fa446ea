package flows_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/flows"
)

func (r rig) export(job engine.Job) ([]byte, error) {
	file, _ := r.Files.Lookup(r.Context(), job.Site.Key)
	return flows.Playwright(job.Playbook, file.ForFlow(job.Playbook.Name), nil)
}

// ledger has bare numbers in two columns. Invoice 5 is answered by the page as it was.
func ledger() pages {
	page := `<style>#menu a {display: none} #menu:hover a {display: inline} span::after {content: "*"; display: inline-block} #menu span::after {content: none}</style><div id="menu"><span>Tools</span> <a href="#">Import</a></div>
		<form method="post" action="/"><label><span>Note</span> <input name="note"></label><label><input type="checkbox" name="mail" checked> Send mails</label>
		<label>Scan <input type="file" name="scan"></label><label>Shelf <select name="shelf"><option>Attic<option>Basement</select></label>
		<table><tr><th>Number<th>Items<th>State<th></tr>`
	for _, row := range [][2]int{{70, 7}, {17, 8}, {7, 3}, {5, 1}, {6, 1}} {
		page += fmt.Sprintf(`<tr><td>%d<td>%d<td>open<td><button name="id" value="%[1]d">Archive</button>`, row[0], row[1])
	}
	page += `</table></form><dl><dt>Receipt<dd>`
	return pages{"/": page + "none yet", "POST /": func(_ http.ResponseWriter, r *http.Request) string {
		switch r.FormValue("id") {
		case "5":
			return page + "none yet</dl><p>Archived</p>"
		case "6":
			return page + "R-6</dl><p>Not archived</p>"
		}
		return page + "R-" + r.FormValue("id") + "</dl><p>Archived</p>"
	}}
}

func TestAnExportedFlowRuns(t *testing.T) {
	r := newRig(t, ledger())
	modules, _ := filepath.Abs("../../../web/node_modules")
	cli, dir := filepath.Join(modules, "@playwright", "test", "cli.js"), t.TempDir()
	if _, err := os.Stat(cli); err != nil {
		t.Skip("needs `npm ci` in web/")
	}
	write := func(name string, data []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	scan := write("scan.txt", []byte("paid"))
	job := r.flow(`"name": "archive", "steps": [{"action": "hover", "target": "Tools"}, {"action": "expect", "target": "Import"},
		{"action": "type", "target": "x", "instruction": "Type the note"}, {"action": "press", "target": "Note", "value": "ctrl+a"},
		{"action": "uncheck", "target": "Send mails"}, {"action": "upload", "target": "Scan", "value": "__SCAN__"},
		{"action": "select", "target": "Shelf", "value": "basement"}, {"action": "expect", "target": "Shelf", "value": "Basement"},
		{"action": "click", "target": "Archive", "instruction": "Click Archive for __INVOICE__"},
		{"action": "expect", "target": "Archived"}, {"action": "read", "target": "Receipt", "as": "receipt"}]`, values{"INVOICE": "17", "SCAN": scan})
	job.Uploads, _ = flows.Uploads([]string{scan})
	const post = "/ note=x&scan=scan.txt&shelf=Basement&id="
	r.run(job, report.Success, post+"17")
	code, err := r.export(job)
	if err != nil {
		t.Fatal(err)
	}
	// 8 is only a number of items. The runs share one process, so each has its value written in.
	for _, invoice := range []string{"5", "6", "7", "8"} {
		write(invoice+".spec.js", []byte(strings.Replace(string(code), `env("SUREFOOT_VALUE_INVOICE")`, `"`+invoice+`"`, 1)))
	}
	write("outputs.js", []byte(`module.exports = class { onTestEnd(test, result) {
		console.log(test.location.file.split("/").pop(), result.status, result.attachments.find((a) => a.name === "outputs")?.body?.toString(), result.error?.message.split("\n")[0]) } }`))
	write("playwright.config.js", fmt.Appendf(nil, `module.exports = { workers: 1, reporter: "./outputs.js", timeout: 120000, expect: { timeout: 3000 },
		use: { launchOptions: { executablePath: %q } } }`, browsertest.Path(t)))
	cmd := exec.CommandContext(t.Context(), "node", cli, "test")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "NODE_PATH="+modules, "FORCE_COLOR=0", "SUREFOOT_VALUE_SCAN="+scan)
	out, _ := cmd.CombinedOutput()
	for _, want := range []string{`5.spec.js failed .*shows something new`, `6.spec.js failed .*expect "Archived"`, `7.spec.js passed \{"receipt":"R-7"\}`, `8.spec.js failed .*just one row`} {
		if !regexp.MustCompile(want).Match(out) {
			t.Fatalf("no %s in\n%s\n%s", want, out, code)
		}
	}
	r.site.Want(t, post+"5", post+"6", post+"7")
}

func TestWhatATestCannotRepeatIsNotExported(t *testing.T) {
	r := newRig(t, pages{"/": `<div class="card"><p>Plan 7</p><a href="/a">Open</a></div><div class="card"><p>Plan 17</p><a href="/a">Open</a></div>`, "/a": "<p>Opened</p>"})
	flow := func(fields, instruction string, given values) engine.Job {
		return r.flow(fields+`"name": "open", "steps": [{"action": "click", "target": "Open", "instruction": "`+instruction+`"}, {"action": "expect", "target": "Opened"}]`, given)
	}
	refuses := func(job engine.Job, want string) {
		t.Helper()
		if code, err := r.export(job); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s\n%s", err, want, code)
		}
	}
	card := flow("", "Click Open for plan __PLAN__", values{"PLAN": "7"})
	r.run(card, report.Success)
	refuses(card, "no tr or li")
	refuses(flow(`"signIn": "door",`, "Click Open for plan __PLAN__", nil), "saved sign-in")
	first := flow("", "Click the first Open", nil)
	refuses(first, "not learned yet")
	r.run(first, report.Success)
	refuses(first, "counts its element")
}
