package compat_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/surefoottest"
)

// A fingerprint holds only while the probe reads an unchanged page as it did, which takes a browser to show.

func sampleSite(t *testing.T) string {
	browsertest.Need(t)
	server := httptest.NewServer(http.FileServer(http.Dir(first + "/site")))
	t.Cleanup(server.Close)
	return server.URL
}

// moveScripts gives the site at its present port the scripts that a copy of the samples has for it.
func moveScripts(t *testing.T, dir, url string) {
	key := strings.TrimPrefix(url, "http://")
	name := func(key string) string { return "data/action-caches/" + strings.Replace(key, ":", "_", 1) + ".json" }
	check(t, os.WriteFile(filepath.Join(dir, name(key)), bytes.ReplaceAll(read(t, first, name(siteKey)), []byte(siteKey), []byte(key)), 0o600))
}

func TestAStoredScriptStillHits(t *testing.T) {
	dir, url := copyOf(t, first), sampleSite(t)
	moveScripts(t, dir, url)
	out := output(t, dir, "replay", url, "--identity", identity, "--json")
	var result report.Result
	if check(t, json.Unmarshal(out, &result)); result.Outcome != report.Success || result.Cache.Hits != 2 || len(result.Cache.Misses) > 0 {
		t.Errorf("%s", out)
	}
}

// TestMain has frozen the sample's cache, so any miss fails. Its entries are under this test's name.
func TestAStoredSuiteCacheStillHits(t *testing.T) {
	page := surefoottest.Open(t, sampleSite(t)+"/orders.html")
	page.Fill("the shipping city", "Bergen")
	page.Select("the country menu", "Österreich")
	page.Check("Gift wrap")
	page.Click("Print")
	page.Click("Open chat")
	page.Click("Archive for invoice 1002")
	page.Locate("the order total").WantText("$47.89")
	page.Locate("Delivery").WantText("It leaves on Monday.")
}
