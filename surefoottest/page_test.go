package surefoottest_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/surefoottest"
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "surefoottest-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := surefoottest.Main(m, surefoottest.Config{Dir: dir, Timeout: time.Minute})
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

const order = `<!doctype html><h1>Order</h1>
<p><label>Size <select><option value="s">Small<option value="l">Large</select></label>
<p><label><input type="checkbox"> Gift wrap</label>
<p><label>Note <input onkeydown="if (event.key === 'Escape') setTimeout(() => { document.querySelector('[role=status]').hidden = true }, 300)"></label>
<p><button onmouseover="document.querySelector('[role=status]').textContent = 'Ships  in a day'">Help</button>
<p role="status">Ready</p>`

func TestVerbs(t *testing.T) {
	browsertest.Need(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, order) }))
	defer server.Close()
	page := surefoottest.Open(t, server.URL)

	page.Select("the size dropdown", "Large")
	if got := page.Locate("the size dropdown").Text(); got != "l" {
		t.Errorf("the size is %q", got)
	}

	// The second of each pair must leave the box as it is.
	box := page.Locate("the Gift wrap checkbox")
	for i, set := range []func(string){page.Check, page.Check, page.Uncheck, page.Uncheck} {
		if set("the Gift wrap checkbox"); box.Checked() != (i < 2) {
			t.Errorf("after step %d, ticked is %t", i+1, box.Checked())
		}
	}

	status := page.Locate("the status")
	page.Hover("the Help button")
	status.WantText("Ships in a day")
	page.Press("the note field", "Escape")
	status.WantGone()
}

const addresses = `<!doctype html><h1>Addresses</h1>
<form aria-label="Billing"><label>City <input></label></form>
<form aria-label="Shipping"><label>City <input oninput="result.textContent = 'To ' + value"></label>
	<span id="title">Speed</span>
	<div role="combobox" aria-labelledby="title" tabindex="0" onclick="list.hidden = false">Standard</div></form>
<ul id="list" role="listbox" hidden onclick="hidden = true; result.textContent = event.target.textContent">
	<li role="option">Express abroad<li role="option">Express</ul>
<p id="result" role="status">Ready</p>`

func TestWithinAndADrawnDropdown(t *testing.T) {
	browsertest.Need(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, addresses) }))
	defer server.Close()
	page := surefoottest.Open(t, server.URL)
	status, shipping := page.Locate("the status"), page.Within("the shipping form")

	shipping.Fill("the city field", "Leeds")
	status.WantText("To Leeds")
	shipping.Select("the speed dropdown", "Express")
	status.WantText("Express")
}
