package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// The largest pages take a few seconds on a busy machine.
const pageLimit = 2 * time.Minute

// The path says nothing about the page, and no page is likely to frame it, as it might frame "/".
const path = "/7"

// chromium serves all pages, each in a context of its own.
var chromium = sync.OnceValues(func() (*browser.Browser, error) {
	started, err := browser.Open(context.Background(), browser.Options{
		Location: os.Getenv("SUREFOOT_BROWSER"),
		Flags:    []string{"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"},
	})
	if err == nil {
		atExit = started.Close
	}
	return started, err
})

// judgeForm answers with the recovery form that a run would fill. The run knows
// nothing but the page: not its real address, nor the link that led to it.
func judgeForm(question json.RawMessage) (any, error) {
	var q struct {
		HTML string `json:"html"`
	}
	if err := json.Unmarshal(question, &q); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), pageLimit)
	defer cancel()
	v, err := view(ctx, q.HTML)
	if err != nil {
		return nil, err
	}
	defer v.close()
	page, err := v.load(ctx)
	if err != nil {
		return nil, err
	}
	found := forms.FindRecovery(page, forms.Hints{Address: true})
	if found == nil {
		return nil, nil
	}
	field := found.Identity[0]
	number, err := v.numberOf(ctx, page.Forms[found.Number-1], field)
	return map[string]any{"form": number, "field": field.NameAttr}, err
}

// A viewer shows one page in a tab that can load nothing else.
type viewer struct {
	html   string
	server *httptest.Server
	conn   tab.Conn
	tab    *tab.Tab
}

func view(ctx context.Context, html string) (*viewer, error) {
	started, err := chromium()
	if err != nil {
		return nil, err
	}
	v := &viewer{html: html}
	if v.conn, err = started.NewContext(ctx); err != nil {
		return nil, err
	}
	v.server = httptest.NewServer(v)
	if v.tab, err = tab.Open(ctx, v.conn, tab.Options{Reach: v.reach}); err != nil {
		v.close()
		return nil, err
	}
	return v, nil
}

func (v *viewer) close() {
	v.conn.Close()
	v.server.Close()
}

func (v *viewer) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, v.html)
}

func (v *viewer) reach(url string) error {
	if url != v.server.URL+path {
		return errors.New("the network is blocked")
	}
	return nil
}

// load returns the first snapshot of the whole document.
func (v *viewer) load(ctx context.Context) (*snapshot.Snapshot, error) {
	if err := v.tab.Go(ctx, v.server.URL+path); err != nil {
		return nil, err
	}
	for {
		page, err := v.tab.Look(ctx, snapshot.Selectors{})
		if err == nil && !page.Frames[0].Loading && page.URL() == v.server.URL+path {
			return page, nil
		}
		if err != nil && !errors.Is(err, tab.ErrUnready) {
			return nil, err
		}
		select {
		case <-time.After(30 * time.Millisecond):
		case <-ctx.Done():
			return nil, fmt.Errorf("the page did not load: %w", ctx.Err())
		}
	}
}

var formNumber = regexp.MustCompile(`data-form=["']?(\d+)`)

// numberOf returns the data-form number of the form, or nil. A snapshot holds no
// such attribute, so each number is tried in an XPath that then finds the field.
func (v *viewer) numberOf(ctx context.Context, form snapshot.Form, field *snapshot.Element) (any, error) {
	for _, match := range formNumber.FindAllStringSubmatch(v.html, -1) {
		test := fmt.Sprintf("%s[%s/@data-form=%s]", anyTag(field.XPath), anyTag(form.XPath), match[1])
		page, err := v.tab.Look(ctx, snapshot.Selectors{XPath: test})
		if err != nil {
			return nil, err
		}
		if el := page.ByRef(field.Ref); el != nil && slices.Contains(el.Matches, snapshot.ByXPath) {
			return strconv.Atoi(match[1])
		}
	}
	return nil, nil
}

var prefixedTag = regexp.MustCompile(`/([\w-]+:[\w:.-]+)\[`)

// anyTag rewrites steps such as fb:like, which the browser's XPath takes for a namespace.
func anyTag(xpath string) string {
	return prefixedTag.ReplaceAllString(xpath, `/*[local-name()="$1"][`)
}
