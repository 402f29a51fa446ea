package tab_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
)

const controls = `<!doctype html><meta charset="utf-8"><style>.go::after { content: " now" } .gone { display: none }</style>
<a href="/a">Plain link</a> <a href="/b"><img alt="Logo" width="20" height="20"> Home</a>
<a href="/c" title="By title"><i style="display:inline-block;width:9px;height:9px"></i></a>
<a href="/d">Two<b>parts</b> <span class="gone">hidden</span><span aria-hidden="true">mute</span></a>
<a href="/e"><div>One</div><div>block</div></a> <a href="/f" role="button">Link as button</a>
<button>  Spaced
   out </button> <button aria-label="Close">x</button> <button class="go">Send</button>
<button><svg width="9" height="9"><title>Search icon</title></svg></button>
<button>Line<br>break</button> <button disabled>Off</button>
<span id="l1">First</span> <span id="l2" hidden>second</span> <button aria-labelledby="l1 l2">Ignored</button>
<button><span style="position:absolute;clip:rect(0,0,0,0)">For readers</span> too</button>
<input type="submit"> <input type="submit" value="Go on"> <input type="reset"> <input type="button" value="Plain">
<input type="image" alt="Picture button" width="20" height="20">
<label for="a">Email</label><input id="a" type="email" placeholder="you@example.test">
<label>Wrapped <input type="text"></label> <input placeholder="Only a placeholder"> <input title="Only a title">
<label for="b">Two</label><label for="b">labels</label><input id="b" type="tel">
<label for="c">Loses</label><input id="c" aria-label="Wins"> <input type="password" aria-label="Secret">
<input type="search" aria-label="Find"> <input type="number" aria-label="Count"> <input type="range" aria-label="Level">
<input list="options" aria-label="Suggests"><datalist id="options"><option>x</option></datalist>
<label><input type="checkbox"> Remember me</label> <label><input type="radio" name="r"> By email</label>
<label>Country <select><option>Peru</option></select></label> <label>Notes <textarea></textarea></label>
<div role="button" tabindex="0">Box button</div> <div role="checkbox" aria-checked="false">Box tick</div>
<div role="tab">A tab</div> <div role="menuitem">An item</div> <div role="switch" aria-checked="true">Dark</div>
<div role="textbox" contenteditable aria-label="Editor">draft</div> <button>パスワードを再設定</button>
<my-field><template shadowrootmode="open"><label for="a">Inner</label><input id="a">
<button><slot></slot></button></template>Slotted words</my-field>`

// sessionSpy learns the session of the page, so that the test can ask the browser itself.
type sessionSpy struct {
	tab.Conn
	session atomic.Value
}

func (s *sessionSpy) Send(session, method string, params []byte) <-chan tab.Reply {
	s.session.Store(session)
	return s.Conn.Send(session, method, params)
}

func TestRolesAndNamesMatchChromiums(t *testing.T) {
	browsertest.Need(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, controls) }))
	defer server.Close()
	conn, err := browsertest.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	spy := &sessionSpy{Conn: conn}
	in, err := tab.Open(t.Context(), spy, tab.Options{})
	if err == nil {
		err = in.Go(t.Context(), server.URL)
	}
	if err != nil {
		t.Fatal(err)
	}
	var ours, theirs []string
	for _, el := range look(t, in).Elements {
		ours = append(ours, el.Role+": "+el.Name)
	}

	reply := <-conn.Send(spy.session.Load().(string), "Accessibility.getFullAXTree", []byte("{}"))
	var tree struct {
		Nodes []struct{ Role, Name struct{ Value string } }
	}
	if err := json.Unmarshal(reply.Result, &tree); err != nil {
		t.Fatal(reply.Err, err)
	}
	usable := strings.Fields("link button textbox searchbox spinbutton slider combobox checkbox radio tab menuitem switch")
	for _, node := range tree.Nodes {
		if slices.Contains(usable, node.Role.Value) {
			theirs = append(theirs, node.Role.Value+": "+strings.Join(strings.Fields(node.Name.Value), " "))
		}
	}
	slices.Sort(ours)
	slices.Sort(theirs)
	if len(theirs) < 40 || !slices.Equal(ours, theirs) {
		t.Errorf("the probe says\n%q\nChromium says\n%q", ours, theirs)
	}
}
