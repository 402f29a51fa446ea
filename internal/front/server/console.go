package server

import (
	"embed"
	"net/http"
)

// The console is built from web/console, and committed so that Go alone builds the product.
//
//go:embed dist
var console embed.FS

// addConsole serves the files to anyone. They hold no data: the console asks for a token like any client.
func (s *Server) addConsole() {
	for pattern, name := range map[string]string{"{$}": "index.html", "console.js": "console.js", "console.css": "console.css", "icon.svg": "icon.svg"} {
		s.mux.HandleFunc("GET /"+pattern, func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, console, "dist/"+name) })
	}
}
