package mcp_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/jobs/client"
)

// stockroom has rows that open a panel, in which a dropdown is only a button with its choice on it.
const stockroom = `<style>i::before { content: "\ea6c" } th, tr { cursor: pointer }</style><h1>Parts</h1>
	<table><thead><tr><td><th>code<th>count<th>state<td><button aria-expanded="false" aria-label="Columns"><i></i></button></thead><tbody id="rows"></table>
	<div id="panel" hidden style="position: fixed; inset: 0; background: white"><button onclick="panel.hidden = true">Close</button><h2>Edit part</h2>
	<p><label>Remark <input id="remark"></label></p>
	<div><label>state</label><div><div id="state" role="button" tabindex="0" aria-expanded="false" onclick="menu.hidden = false"></div>
	<div id="menu" role="menu" hidden onclick="state.textContent = event.target.textContent; hidden = true"><p role="menuitem">new<p role="menuitem">worn<p role="menuitem">lost</div></div></div>
	<p><button onclick="save()">Save <i></i></button></p></div><p id="said"></p>
	<script>
	let open
	for (const part of [['1002', 5, 'new'], ['7', 17, 'worn'], ['17', 41, 'new'], ['state', 7, 'lost']]) {
		const row = rows.insertRow()
		row.innerHTML = '<td><input type="checkbox">' + part.map(text => '<td><span>' + text + '</span>').join('')
		row.onclick = () => { open = part[0]; state.textContent = part[2]; panel.hidden = false }
	}
	async function save() {
		await fetch('/save', {method: 'POST', body: [open, remark.value, state.textContent].join()})
		panel.hidden = true
		said.textContent = 'The part was saved'
	}
	</script>`

func TestAValueNamesARecordOnlyInItsColumn(t *testing.T) {
	a := newAgent(t, client.Always, pages{"/": stockroom, "POST /save": ""})
	a.call("open", `{"url": "SITE"}`)
	a.call("act", `{"steps": [{"action": "click", "target": "1002"}, {"action": "type", "target": "Remark", "value": "bent"}]}`, `button "Save"`, `"state"`, `!"Remark" e`, `!\u`)
	a.call("act", `{"steps": [{"action": "click", "target": "count"}]}`, "error", "is covered", "!Close\"")
	a.call("act", `{"steps": [{"action": "select", "target": "state", "value": "lost"}, {"action": "click", "target": "Save"}, {"action": "expect", "target": "The part was saved"}]}`, `!\u`)
	a.call("save_flow", `{"name": "part", "values": {"CODE": "1002", "STATE": "lost"}}`)
	for _, code := range []string{"7", "17", "state"} {
		a.call("run_flow", fmt.Sprintf(`{"name": "part", "values": {"CODE": %q, "STATE": "new"}}`, code), `"healed":0`)
	}
	a.call("run_flow", `{"name": "part", "values": {"CODE": "41", "STATE": "lost"}}`, "error", "step 2", "Nothing was sent")
	a.call("act", `{"steps": [{"action": "click", "target": "1002"}, {"action": "select", "target": "state", "value": "lost"}]}`, `button "lost"`)
	a.site.Want(t, "/save 1002,bent,lost", "/save 7,bent,new", "/save 17,bent,new", "/save state,bent,new")
}

func TestATicketIsFiledInAnyProject(t *testing.T) {
	const menu = `<style>.tab::before { content: "Tickets"; visibility: hidden; display: block; height: 0 }</style><nav><a href="/enter">Sign in</a> | <a href="/all">Help</a> <a href="/mine">Tickets</a></nav>`
	tickets := 0
	site := pages{
		"/ann/enter":  menu + `<form method="post" action="/enter"><label>Name <input name="name"></label><button>Sign in</button></form>`,
		"POST /enter": menu + `<main><h1>Projects</h1><ul><li><a href="/p/garden">garden</a><li><a href="/p/help">help</a></ul></main>`,
		"POST /file": func(http.ResponseWriter, *http.Request) string {
			tickets++
			return fmt.Sprintf("<h1>Done</h1><p>ticket %d was filed</p>", tickets)
		},
	}
	site["/bo/enter"] = site["/ann/enter"]
	for project, count := range map[string]string{"garden": "", "help": " 3"} {
		site["/p/"+project] = menu + `<main><a class="tab" href="/p/` + project + `/new">Tickets` + count + `</a></main>`
		site["/p/"+project+"/new"] = strings.ReplaceAll(`<form method="post" action="/file"><input type="hidden" name="in" value="PROJECT"><input type="hidden" name="tag" id="chosen">
			<div role="combobox" aria-label="Tag" onclick="tags.hidden = !tags.hidden">Choose<div id="tags" hidden onclick="event.preventDefault(); chosen.value = event.target.text">
			<a href="/tagged/red">red</a> <a href="/tagged/blue">blue</a></div></div><button>File</button></form>`, "PROJECT", project)
	}
	a := newAgent(t, client.Always, site)
	a.call("open", `{"url": "SITE/ann/enter"}`, `!"|"`)
	project := a.call("act", `{"steps": [{"action": "type", "target": "Name", "value": "ann"}, {"action": "click", "target": "Sign in"}, {"action": "click", "target": "garden"}]}`, `!TicketsTickets`)
	a.call("act", `{"steps": [{"action": "click", "ref": "`+ref(project, `REF link "Tickets"`)+`"}, {"action": "select", "target": "Tag", "value": "red"}, {"action": "click", "target": "File"},
		{"action": "expect", "target": "ticket 1 was filed"}, {"action": "read", "target": "ticket 1 was filed", "as": "said"}]}`, "this very number", "!the text itself")
	a.call("save_flow", `{"name": "file", "values": {"USER": "ann", "PROJECT": "garden", "TAG": "red"}, "drop": [8]}`, "/__USER__/enter")
	a.call("run_flow", `{"name": "file", "values": {"USER": "bo", "PROJECT": "help", "TAG": "blue"}}`, `"healed":0`, "ticket 2 was filed")
	a.call("run_flow", `{"name": "file", "values": {"USER": "bo", "PROJECT": "attic", "TAG": "blue"}}`, "error", "The commit is step 7")
	a.site.Want(t, "/enter name=ann", "/file in=garden&tag=red", "/enter name=bo", "/file in=help&tag=blue", "/enter name=bo")
}

func TestARefIsNotSavedAsAPosition(t *testing.T) {
	form := func(ids ...string) pages {
		page := `<form method="post">`
		for _, id := range ids {
			page += `<button name="go" id="` + id + `" value="` + id + `">Go</button>`
		}
		return pages{"/": page + `</form>`, "POST /": `<p>Gone</p>`}
	}
	a := newAgent(t, client.Always, form("a1", "b1"))
	a.call("open", `{"url": "SITE"}`)
	a.call("act", `{"steps": [{"action": "click", "ref": "e2"}, {"action": "expect", "target": "Gone"}]}`)
	a.call("save_flow", `{"name": "go"}`, "!second")
	a.call("run_flow", `{"name": "go"}`)
	a.site.Want(t, "/ go=b1", "/ go=b1")
}
