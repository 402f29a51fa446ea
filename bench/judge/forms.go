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
	"time"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/forms"
	"github.com/surefoot/surefoot/internal/snapshot"
	"github.com/surefoot/surefoot/internal/tab"
)

// The largest pages take a few seconds on a busy machine.
const pageLimit = 2 * time.Minute

// The paths say nothing about the page, and no page is likely to frame them, as it might frame "/".
const (
	asStored = "/7"
	unfolded = "/8"
)

// unfold stands in for the page's own scripts, which the data has lost. On the
// live site they show a folded form when a run presses "Forgot password?". It
// shows every folded form alike, and leaves a hidden field beside a shown one hidden.
const unfold = `<script>
for (const form of document.querySelectorAll('form')) {
  const fields = [...form.querySelectorAll('input:not([type=hidden], [type=submit], [type=button], [type=image])')]
  if (fields.some(f => f.checkVisibility({ opacityProperty: true, visibilityProperty: true }))) continue
  for (let box = fields[0]; box; box = box.parentElement) {
    const style = getComputedStyle(box)
    if (style.display === 'none') box.style.setProperty('display', 'block', 'important')
    if (style.visibility !== 'visible') box.style.setProperty('visibility', 'visible', 'important')
    if (style.opacity === '0') box.style.setProperty('opacity', '1', 'important')
    box.removeAttribute('aria-hidden')
  }
}
</script>`

// judgeForm answers with the recovery form that a run would fill. The run knows
// nothing but the page: not its real address, nor the link that led to it.
// With JUDGE_FOLDED=1, forms that the stored page does not show stay out of sight.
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
	for _, path := range []string{asStored, unfolded} {
		page, err := v.load(ctx, path)
		if err != nil {
			return nil, err
		}
		if found := forms.FindRecovery(page, forms.Hints{Address: true}); found != nil {
			field := found.Identity[0]
			number, err := v.numberOf(ctx, page.Forms[found.Number-1], field)
			return map[string]any{"form": number, "field": field.NameAttr}, err
		}
		if os.Getenv("JUDGE_FOLDED") == "1" || !foldsForms(page) {
			break
		}
	}
	return nil, nil
}

// foldsForms reports whether the page has fields of a form that is not on show.
func foldsForms(page *snapshot.Snapshot) bool {
	return slices.ContainsFunc(page.Frames[0].Hidden, func(f snapshot.HiddenField) bool { return f.Form == 0 && !f.Filled }) ||
		len(page.Forms) == 0 && len(page.Frames[0].Hidden) > 0
}

// A viewer shows one page in a browser of its own, which can load nothing else.
type viewer struct {
	html    string
	server  *httptest.Server
	browser *browser.Browser
	tab     *tab.Tab
}

func view(ctx context.Context, html string) (*viewer, error) {
	started, err := browser.Open(ctx, browser.Options{
		Location: os.Getenv("SUREFOOT_BROWSER"),
		Flags:    []string{"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"},
	})
	if err != nil {
		return nil, err
	}
	v := &viewer{html: html, browser: started}
	v.server = httptest.NewServer(v)
	conn, err := started.NewContext(ctx)
	if err == nil {
		v.tab, err = tab.Open(ctx, conn, tab.Options{Reach: v.reach})
	}
	if err != nil {
		v.close()
		return nil, err
	}
	return v, nil
}

func (v *viewer) close() {
	v.browser.Close()
	v.server.Close()
}

func (v *viewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, v.html)
	if r.URL.Path == unfolded {
		fmt.Fprint(w, unfold)
	}
}

func (v *viewer) reach(url string) error {
	if url != v.server.URL+asStored && url != v.server.URL+unfolded {
		return errors.New("the network is blocked")
	}
	return nil
}

// load returns the first snapshot of the whole document.
func (v *viewer) load(ctx context.Context, path string) (*snapshot.Snapshot, error) {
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
