package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
)

// bundles holds the pages that are built with the packages of bench/components.
const bundles = "bench/components/dist/widgets"

func handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /npm/", http.StripPrefix("/npm/", http.FileServer(http.Dir(filepath.Join(folder, "node_modules")))))
	mux.Handle("GET /assets/", http.StripPrefix("/assets/", http.FileServer(http.Dir(bundles))))
	mux.HandleFunc("GET /{name}", func(w http.ResponseWriter, r *http.Request) {
		name := filepath.Base(r.PathValue("name"))
		if page := filepath.Join(folder, "pages", name+".html"); exists(page) {
			http.ServeFile(w, r, page)
			return
		}
		if !exists(filepath.Join(bundles, name+".js")) {
			http.NotFound(w, r)
			return
		}
		fmt.Fprintf(w, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Acme</title>
<link rel="stylesheet" href="/assets/%[1]s.css"><script type="module" src="/assets/%[1]s.js"></script><body><div id="root"></div>`, name)
	})
	return mux
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
