package main

import (
	"embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"text/template"
	"time"

	"github.com/surefoot/surefoot/bench/speed/lane"
)

const (
	// Four pictures and two fonts all get a connection at once, so the page loads after one delay.
	pictures = 4
	delay    = 300 * time.Millisecond
)

//go:embed pages
var pageFiles embed.FS

var pages = template.Must(template.New("").Funcs(template.FuncMap{
	"picture": func(i int) int { return i % pictures },
}).ParseFS(pageFiles, "pages/*"))

// A site counts the resets that reach it.
type site struct {
	url    string
	resets atomic.Int64
	// lag is how long after a reset its count may follow.
	lag time.Duration
	// learnedBy names the entrants that have it in their caches.
	learnedBy []string
	close     func()
}

func newSite(f flow) (*site, error) {
	if f.isLab() {
		return startLabApp(f.name)
	}
	// Pictures and fonts come from another host, as from a CDN, and so keep no connection from the form.
	assets := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(delay):
			w.Header().Set("Cache-Control", "no-store")
		case <-r.Context().Done():
		}
	}))
	s, routes := &site{}, http.NewServeMux()
	form, answer := render(f.page, assets.URL, f.goods, false), render(f.page, assets.URL, f.goods, true)
	routes.Handle("GET /forgot", form)
	routes.Handle("GET /app.js", render("app.js", "", 0, false))
	routes.HandleFunc("GET /session", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `{"token": "t"}`) })
	routes.HandleFunc("POST /forgot", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("email") == lane.Identity {
			s.resets.Add(1)
		}
		if f.page != app.page {
			answer.ServeHTTP(w, r)
		}
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(f.latency)
		routes.ServeHTTP(w, r)
	}))
	s.url, s.close = server.URL+"/forgot", func() { server.Close(); assets.Close() }
	return s, nil
}

// render fills a template once, so that serving it takes no core from the entrants.
func render(name, assets string, goods int, sent bool) http.Handler {
	var names []string
	for i := range goods {
		colours, things := []string{"Red", "Blue", "Green", "Grey", "Oak"}, []string{"kettle", "lamp", "chair", "shelf", "rug", "clock", "vase"}
		names = append(names, fmt.Sprintf("%s %s, model %d", colours[i%len(colours)], things[i%len(things)], i))
	}
	made := httptest.NewRecorder()
	if err := pages.ExecuteTemplate(made, name, map[string]any{"Assets": assets, "Sent": sent, "Goods": names}); err != nil {
		panic(err)
	}
	kind := "text/html"
	if name == "app.js" {
		kind = "text/javascript"
	}
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind)
		_, _ = w.Write(made.Body.Bytes())
	})
}

// expect runs work, which must deliver exactly so many resets.
func (s *site) expect(resets int, work func() error) error {
	before := s.resets.Load()
	if err := work(); err != nil {
		return err
	}
	delivered := func() int { return int(s.resets.Load() - before) }
	// A busy machine may need several lags.
	for range 10 {
		if time.Sleep(s.lag); delivered() >= resets {
			break
		}
	}
	if got := delivered(); got != resets {
		return fmt.Errorf("it delivered %d resets, not %d", got, resets)
	}
	return nil
}
