package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// answerDelay is long enough for a button to show its spinner.
const answerDelay = 300 * time.Millisecond

type request struct {
	Email  string `json:"email"`
	Method string `json:"method"`
}

// A site serves one library's app, and records the resets that it is asked for.
type site struct {
	library string
	// offersText adds a select to the form, with the text message preselected.
	offersText bool

	mu       sync.Mutex
	requests []request
}

func (s *site) name() string {
	if s.offersText {
		return s.library + "-select"
	}
	return s.library
}

func (s *site) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /assets/", http.StripPrefix("/assets/", http.FileServer(http.Dir(*bundles))))
	mux.HandleFunc("POST /api/reset", s.reset)
	// As on any single-page app's host, every other path gets the app.
	mux.HandleFunc("GET /", s.page)
	return mux
}

func (s *site) page(w http.ResponseWriter, _ *http.Request) {
	styles := ""
	if _, err := os.Stat(filepath.Join(*bundles, s.library+".css")); err == nil {
		styles = fmt.Sprintf(`<link rel="stylesheet" href="/assets/%s.css">`, s.library)
	}
	fmt.Fprintf(w, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Acme</title>
<meta name="viewport" content="width=device-width, initial-scale=1">%s
<script type="module" src="/assets/%s.js"></script>
<body data-offers-text="%t"><div id="root"></div>`, styles, s.library, s.offersText)
}

func (s *site) reset(w http.ResponseWriter, r *http.Request) {
	var got request
	err := json.NewDecoder(r.Body).Decode(&got)
	s.mu.Lock()
	s.requests = append(s.requests, got)
	s.mu.Unlock()
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	time.Sleep(answerDelay)
	w.WriteHeader(http.StatusAccepted)
}

// takeRequests returns the requests since the last call.
func (s *site) takeRequests() []request {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := s.requests
	s.requests = nil
	return requests
}
