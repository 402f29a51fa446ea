package tab_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func aim(t *testing.T, in *tab.Tab, id string, gesture tab.Gesture) *tab.Aim {
	t.Helper()
	aimed, err := in.Aim(t.Context(), byID(look(t, in, shows(id)), id), gesture)
	if err != nil {
		t.Fatal(err)
	}
	return aimed
}

// click tries again after a veto, as a new frame takes a moment before the browser routes input to it.
func click(t *testing.T, in *tab.Tab, id string) {
	t.Helper()
	var err error = tab.Vetoed
	for try := 0; try < 200 && errors.Is(err, tab.Vetoed); try++ {
		err = aim(t, in, id, tab.Click).Click(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
}

const echo = `<input id="field" value="old"><button id="go">Go</button><p id="out"></p>`

const echoScript = `root.querySelector('#go').onclick = e =>
	root.querySelector('#out').textContent = root.querySelector('#field').value + ' ' + e.isTrusted`

func TestInputReachesEveryPartOfAPage(t *testing.T) {
	plain := echo + `<script>const root = document;` + echoScript + `</script>`
	shadow := func(mode string) string {
		return fmt.Sprintf("<my-form></my-form><script>const root = document.querySelector('my-form').attachShadow({mode: '%s'});"+
			"root.innerHTML = `%s`; %s</script>", mode, echo, echoScript)
	}
	pages := map[string]string{
		"/plain": plain, "/open-root": shadow("open"), "/closed-root": shadow("closed"),
		"/frame":      `<p style="height:2000px"></p><iframe src="/plain" style="border:9px solid;padding:20px"></iframe>`,
		"/cross-site": `<p style="height:2000px"></p><iframe src="OTHER/plain" style="margin-left:200px"></iframe>`,
		"/nested":     `<iframe src="OTHER/back" width="500" height="400"></iframe>`,
		"/back":       `<p>Between</p><iframe src="OWN/plain"></iframe>`,
	}
	var server *httptest.Server
	server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hosts := strings.NewReplacer("OWN", server.URL, "OTHER", strings.Replace(server.URL, "127.0.0.1", "localhost", 1))
		fmt.Fprint(w, "<!doctype html>", hosts.Replace(pages[r.URL.Path]))
	}))
	defer server.Close()
	for path := range pages {
		t.Run(path, func(t *testing.T) {
			in := browsertest.Open(t, server.URL+path)
			in.OpenShadowRoots(t.Context(), look(t, in))
			if err := aim(t, in, "field", tab.Type).Insert(t.Context(), `o'b\"Ж`); err != nil {
				t.Fatal(err)
			}
			click(t, in, "go")
			look(t, in, says(`o'b\"Ж true`))
		})
	}
}

func TestAChangeAfterTheAimVetoesTheClick(t *testing.T) {
	for name, change := range map[string]string{
		"replaced":  `go.outerHTML = '<button id=go>Send</button>'`,
		"reworded":  `go.textContent = 'Drop'`,
		"covered":   `document.body.insertAdjacentHTML('beforeend', '<div style="position:fixed;inset:0"></div>')`,
		"other row": `row.textContent = 'Order 2'`,
		"re-aimed":  `go.setAttribute('formaction', '/other')`,
		"emptied":   `field.value = ''`,
	} {
		t.Run(name, func(t *testing.T) {
			// The browser tells the page of the pointer just before it presses.
			in := browsertest.Show(t, `<form onsubmit="return false"><input id="field" value="x">
				<ul><li><span id="row">Order 1</span><button id="go">Send</button></ul></form><script>
				addEventListener('pointerover', () => { `+change+` }, {once: true})
				addEventListener('click', () => document.title = 'clicked', true)</script>`)
			err := aim(t, in, "go", tab.Click).Click(t.Context())
			if !errors.Is(err, tab.Vetoed) && !errors.Is(err, tab.ErrUnsure) {
				t.Errorf("the click gave %v", err)
			}
			if look(t, in).Frames[0].Title != "" {
				t.Error("the page got the click")
			}
		})
	}
}

func TestTextDoesNotFollowStolenFocus(t *testing.T) {
	in := browsertest.Show(t, `<input id="field" onfocus="Promise.resolve().then(() => thief.focus())"><input id="thief">`)
	aimed, err := in.Aim(t.Context(), byID(look(t, in), "field"), tab.Type)
	if err == nil {
		err = aimed.Insert(t.Context(), "private")
	}
	if held := byID(look(t, in), "thief").Value; held != "" || err == nil {
		t.Errorf("the other field holds %q, and the error is %v", held, err)
	}
}

func TestAimNamesTheCover(t *testing.T) {
	in := browsertest.Show(t, `<button id="go">Go</button><div id="wall" style="position:absolute;inset:0"><button id="shut">Close</button></div>`)
	if _, err := in.Aim(t.Context(), byID(look(t, in), "go"), tab.Click); !errors.Is(err, tab.Covered) {
		t.Fatalf("aiming gave %v", err)
	}
	page := look(t, in)
	if layer := byID(page, "shut").Layer; layer == 0 || !page.Layers[layer-1].Covering {
		t.Errorf("layer %d of %+v", layer, page.Layers)
	}
}

func TestANewTabIsFollowedUntilItCloses(t *testing.T) {
	in := browsertest.Show(t, `<a id="open" href="?2" target="_blank">Open</a>
		<script>if (location.search) document.body.innerHTML = '<button id=shut onclick="window.close()">Shut</button>'</script>`)
	click(t, in, "open")
	if err := aim(t, in, "shut", tab.Click).Click(t.Context()); err != nil && !errors.Is(err, tab.ErrUnsure) {
		t.Fatal(err)
	}
	look(t, in, shows("open"))
}

func TestNativeDialogs(t *testing.T) {
	for _, accept := range []bool{true, false} {
		in := browsertest.Show(t, `<button id="go" onclick="alert('Said ' + confirm('Sure?')); this.id = 'done'">Go</button>`)
		aimed := aim(t, in, "go", tab.Click)
		aimed.Confirm = func(message string) bool { return accept && message == "Sure?" }
		if err := aimed.Click(t.Context()); err != nil {
			t.Fatal(err)
		}
		look(t, in, shows("done"))
		heard := in.Listen()
		if len(heard.Texts) != 1 || heard.Texts[0].Text != fmt.Sprint("Said ", accept) || (heard.Declined == "") != accept {
			t.Errorf("heard %+v", heard)
		}
	}
}

func TestTextThatOnlyFlashesIsHeard(t *testing.T) {
	in := browsertest.Show(t, `<p id="toast"></p>
		<button id="go" onclick="toast.textContent = 'Brief'; setTimeout(() => { toast.textContent = ''; this.id = 'done' })">Go</button>`)
	if err := aim(t, in, "go", tab.Submit).Click(t.Context()); err != nil {
		t.Fatal(err)
	}
	look(t, in, shows("done"))
	if heard := in.Listen(); !says("Brief")(&snapshot.Snapshot{Texts: heard.Texts}) {
		t.Errorf("heard %+v", heard)
	}
}

func TestDeafTellsAnInertButton(t *testing.T) {
	in := browsertest.Show(t, `<button id="inert">A</button><div id="root"><button id="live">B</button></div>
		<script>root.addEventListener('click', () => {})</script>`)
	page := look(t, in)
	if inert, live := in.HasNoListener(t.Context(), byID(page, "inert")), in.HasNoListener(t.Context(), byID(page, "live")); !inert || live {
		t.Errorf("deaf: the inert one %v, the live one %v", inert, live)
	}
}

func TestDeafLeavesALargePageAlive(t *testing.T) {
	in := browsertest.Show(t, `<button id="live">A</button><script>live.onclick = () => {}</script>`+strings.Repeat("<p>-</p>", 20000))
	if in.HasNoListener(t.Context(), byID(look(t, in, shows("live")), "live")) {
		t.Error("the button is deaf")
	}
	// These make enough garbage for a collection.
	for range 4 {
		if _, err := in.Look(t.Context(), snapshot.Selectors{}); err != nil {
			t.Fatal(err)
		}
	}
}
