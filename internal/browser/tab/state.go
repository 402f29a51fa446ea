package tab

import (
	"cmp"
	"context"
	"strings"

	"github.com/chromedp/cdproto/cdp"
)

// State is what a page would send unseen with a form. It is not masked, so it must only be compared, and never stored.
type State struct {
	Cookies map[string]string
	// Hidden has the values of the hidden inputs, joined where several have one name.
	Hidden map[string]string
}

type domNode struct {
	Name       string    `json:"localName"`
	Attributes []string  `json:"attributes"`
	Children   []domNode `json:"children"`
	Shadows    []domNode `json:"shadowRoots"`
	Document   *domNode  `json:"contentDocument"`
}

type cookieList struct {
	Cookies []struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"cookies"`
}

type domTree struct {
	Root domNode `json:"root"`
}

// State reads the hidden inputs of the page, and the cookies that go to the given URLs.
func (t *Tab) State(ctx context.Context, urls ...string) (State, error) {
	state := State{map[string]string{}, map[string]string{}}
	top, err := t.top()
	if top == nil {
		return state, cmp.Or(err, errDetached)
	}
	s := top.page
	jar, err := send(s, cdp.Command[map[string]any, cookieList]{Method: "Network.getCookies"}, map[string]any{"urls": urls})(ctx)
	if err != nil {
		return state, err
	}
	for _, cookie := range jar.Cookies {
		state.Cookies[cookie.Name] = cookie.Value
	}
	tree, err := send(s, cdp.Command[map[string]any, domTree]{Method: "DOM.getDocument"}, map[string]any{"depth": -1, "pierce": true})(ctx)
	tree.Root.collectHidden(state.Hidden)
	return state, err
}

func (n *domNode) collectHidden(into map[string]string) {
	if n.Name == "input" {
		attributes := map[string]string{}
		for i := 1; i < len(n.Attributes); i += 2 {
			attributes[n.Attributes[i-1]] = n.Attributes[i]
		}
		if name, value := attributes["name"], attributes["value"]; strings.EqualFold(attributes["type"], "hidden") && into[name] != value {
			into[name] += value
		}
	}
	for _, child := range append(n.Children, n.Shadows...) {
		child.collectHidden(into)
	}
	if n.Document != nil {
		n.Document.collectHidden(into)
	}
}
