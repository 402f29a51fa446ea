package tab

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
)

// A SignIn is what a browser context knows of who is signed in: its cookies, and the storage of the page on show.
type SignIn struct {
	Cookies []Cookie          `json:"cookies"`
	Origin  string            `json:"origin"`
	Local   map[string]string `json:"localStorage"`
	Session map[string]string `json:"sessionStorage"`
}

// A Cookie is one as the browser gives it. A Domain that begins with a dot includes the hosts under it.
type Cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	Domain   string  `json:"domain"`
	Path     string  `json:"path"`
	Expires  float64 `json:"expires,omitzero"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
}

type cookies struct {
	Cookies []Cookie `json:"cookies"`
}

// SignIn returns the tab's.
func (t *Tab) SignIn(ctx context.Context) (*SignIn, error) {
	top, err := t.top()
	if err != nil {
		return nil, err
	}
	// Storage.getCookies, which is to replace this, gives a page's session those of the browser's default context.
	jar, err := send(top.page, cdp.Command[cdp.Empty, cookies]{Method: "Network.getAllCookies"}, cdp.Empty{})(ctx)
	if err != nil {
		return nil, err
	}
	state := &SignIn{Cookies: jar.Cookies}
	for i := range state.Cookies {
		state.Cookies[i].Expires = max(0, state.Cookies[i].Expires) // -1 is the end of the session
	}
	const read = `({origin: location.origin, localStorage: Object.fromEntries(Object.entries(localStorage)), sessionStorage: Object.fromEntries(Object.entries(sessionStorage))})`
	return state, t.Evaluate(ctx, 0, read, state)
}

// restoreStorage fills each storage that is still empty, before the page's own scripts run.
const restoreStorage = `(saved => {
  if (location.origin !== saved.origin) return
  for (const name of ['localStorage', 'sessionStorage']) {
    if (self[name].length === 0) for (const entry of Object.entries(saved[name] ?? {})) self[name].setItem(...entry)
  }
})(JSON.parse(%s))`

func (s *SignIn) restore(ctx context.Context, to *session) error {
	set := send(to, cdp.Command[cookies, cdp.Empty]{Method: network.SetCookies.Method}, cookies{s.Cookies})
	if len(s.Local)+len(s.Session) > 0 {
		saved, _ := json.Marshal(SignIn{Origin: s.Origin, Local: s.Local, Session: s.Session})
		literal, _ := json.Marshal(string(saved))
		send(to, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf(restoreStorage, literal), WorldName: worldName})
	}
	_, err := set(ctx)
	return err
}
