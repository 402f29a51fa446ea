package bql

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/surefoot/surefoot/internal/flow/playbook"
)

//go:embed probe.js
var probe string

// Operation is the name of the mutation.
const Operation = "PlaybookReset"

// The fixed waits, in milliseconds.
const (
	afterStep = 2000
	settle    = 3000
	// A page that has asked for nothing for this long has what it needs.
	idle = 100
	// An evaluation gets this much time beyond its step's PatienceMs, for a page that is slow to read.
	slack = 15000
)

// traffic are the arguments that list what a submit may have sent.
const traffic = "(type: [document, xhr, fetch, ping], wait: false)"

// staticFile matches a script or a style sheet whose URL has no room for data. The site's next page may need it from another host.
const staticFile = `[^?#%=]*\.(m?js|css)(\?v(er)?=[\d.]{1,12})?$`

// A writer writes the fields of one mutation.
type writer struct {
	strings.Builder
	plan *Plan
	// reach is that of the last reject.
	reach string
}

// Mutation returns the query that runs the plan, whose last step must be End.
func (p *Plan) Mutation() string {
	w := &writer{plan: p}
	// The script is one variable, as every step needs it and none can keep it for the next.
	fmt.Fprintf(w, "mutation %s(\n  $probe: String = %s\n) {\n", Operation, quote(p.script()))
	w.reject("reject", p.Steps[0].Reach)
	if p.Locale != "" {
		w.field(`locale: setExtraHTTPHeaders(headers: [{name: "Accept-Language", value: %s}]) { time }`, quote(p.Locale))
	}
	// A screenshot is taken once the page is ready for the next step.
	needsScreenshot := ""
	for at, step := range p.Steps[:p.acts()] {
		w.WriteString("\n")
		if step.Action == playbook.Wait {
			w.wait(step.alias(), step.PatienceMs)
			continue
		}
		if at > 0 {
			w.await(at, needsScreenshot)
			w.find(at)
		}
		if needsScreenshot = ""; step.Withheld {
			break
		}
		w.act(at)
		if step.Action != playbook.Type {
			w.wait(step.Name+"_settle", afterStep)
			needsScreenshot = step.Name
		}
	}
	w.end(needsScreenshot)
	return w.String()
}

// reject states all rules each time, as it is not known whether a later one adds to an earlier one or replaces it.
func (w *writer) reject(alias, reach string) {
	rules := "type: [image, font, media]"
	if w.plan.DryRun {
		rules += ", method: [POST, PUT, PATCH, DELETE]"
	}
	if w.reach = reach; reach != "" {
		rules += fmt.Sprintf(", regex: [%s]", quote("^(?!"+reach+")(?!"+staticFile+")http"))
	}
	w.field("%s: reject(%s) { enabled }", alias, rules)
}

// find has the probe clear a step, and counts the requests from before it. The probe may type by itself, so then the count comes first.
func (w *writer) find(at int) {
	step := &w.plan.Steps[at]
	if step.Reach != "" && step.Reach != w.reach {
		w.reject(step.Name+"_reject", step.Reach)
	}
	count := func() { w.field("%s_requests: request%s { method }", step.Name, traffic) }
	if step.Action == playbook.Type {
		count()
	}
	if w.order(step.Name+"_find", "find", at); step.Action != playbook.Type {
		count()
	}
}

func (w *writer) act(at int) {
	step := &w.plan.Steps[at]
	var action string
	switch mark := w.selector("mark", at); step.Action {
	case playbook.Goto:
		address := strings.ReplaceAll(step.Text, "${", "$%7B")
		action = fmt.Sprintf("goto(url: %s, waitUntil: domContentLoaded, timeout: %d) { status }", quote(address), w.plan.LoadMs)
	case playbook.Click:
		action = fmt.Sprintf("click(selector: %s, wait: false) { time }", mark)
	case playbook.Type:
		action = fmt.Sprintf("type(selector: %s, text: %s, delay: [0, 5], wait: false) { time }", mark, quote(step.Text))
	}
	switch {
	case at == 0:
		w.field("%s: %s", step.alias(), action)
	case !step.Scripted:
		// One field to an `if`, as only those at the top are known to run in order.
		w.field("%s_guard: if(selector: %s) {\n    %s: %s\n  }", step.Name, w.selector("mark", at), step.alias(), action)
	}
}

func (w *writer) end(needsScreenshot string) {
	at := len(w.plan.Steps) - 1
	w.WriteString("\n")
	if !w.plan.Steps[w.plan.acts()-1].Withheld {
		w.await(at, needsScreenshot)
		w.wait("final_settle", settle)
		// What the page asks for while its answer stands may take the answer back.
		w.order("final_stand", "stand", at)
		w.field("final_idle: waitForNetworkIdle(idleTime: %d, timeout: %d) { time }", idle, w.plan.SettleMs)
	}
	w.order("final_find", "find", at)
	w.field("final_requests: request%s { url method type }", traffic)
	w.field("final_responses: response%s { url method status headers { name value } }", traffic)
	w.field("final_assets: response(type: [script, stylesheet, image, eventsource, other], wait: false) { url method status }")
	w.screenshot("final", at)
	w.field("final_text: text { text }")
	w.field("final_url: url { url }")
	w.order("success_check", "check", at)
	w.WriteString("}\n")
}

// await waits until the page is ready for a step, and then takes the screenshot for the named earlier step.
func (w *writer) await(at int, needsScreenshot string) {
	w.order(w.plan.Steps[at].Name+"_await", "await", at)
	if needsScreenshot != "" {
		w.screenshot(needsScreenshot, at)
	}
}

func (w *writer) screenshot(name string, at int) {
	w.field("%s_veiled: if(selector: %s) {\n    %[1]s_screenshot: screenshot(type: png) { base64 }\n  }", name, w.selector("veiled", at))
}

// order has the probe do something for a step. An evaluation takes no arguments, so the order is left on the page.
func (w *writer) order(alias, order string, at int) {
	w.field(`%s_order: evaluate(content: "document.documentElement.setAttribute('data-surefoot-order', '%s %d')") { time }`, alias, order, at)
	w.field("%s: evaluate(content: $probe, timeout: %d) { value }", alias, w.plan.Steps[at].PatienceMs+slack)
}

func (w *writer) wait(alias string, ms int64) {
	if w.plan.FullWaits || ms <= idle {
		w.field("%s: waitForTimeout(time: %d) { time }", alias, ms)
	} else {
		w.field("%s: waitForNetworkIdle(idleTime: %d, timeout: %d) { time }", alias, idle, ms)
	}
}

func (w *writer) selector(note string, at int) string {
	return fmt.Sprintf(`"[data-surefoot-%s='%s-%d']"`, note, w.plan.Run, at)
}

func (w *writer) field(format string, args ...any) {
	fmt.Fprintf(w, "  "+format+"\n", args...)
}

// script returns the probe with its plan, as one expression on one line.
func (p *Plan) script() string {
	data, err := json.Marshal(p)
	if err != nil {
		panic(err) // a plan is ours, and always has a JSON form
	}
	// A dollar sign can only be inside a string here, where JavaScript reads its escape as the same.
	return "(()=>{" + strings.TrimSpace(probe) + "return probe.obey(" + strings.ReplaceAll(string(data), "$", `\u0024`) + ")})()"
}

// quote returns a GraphQL string. Nothing in it can steer a terminal either.
func quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case unicode.IsGraphic(r) || utf16.RuneLen(r) == 2:
			quoted.WriteRune(r) // parsers disagree on the escapes of surrogate pairs
		default:
			fmt.Fprintf(&quoted, `\u%04x`, r)
		}
	}
	return `"` + quoted.String() + `"`
}
