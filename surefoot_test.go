package surefoot_test

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
)

// The examples need a browser, and have no way to skip themselves under -short.
func TestMain(m *testing.M) {
	flag.Parse()
	if skip := flag.Lookup("test.skip").Value; testing.Short() && skip.String() == "" {
		_ = skip.Set("^Example")
	}
	m.Run()
}

func open(t *testing.T, config surefoot.Config) *surefoot.Client {
	t.Helper()
	config.Data, config.Browser = t.TempDir(), browsertest.Path(t)
	client, err := surefoot.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	return client
}

func TestPrivateAddressesAreRefusedUnlessAllowed(t *testing.T) {
	browsertest.Need(t)
	var requests atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer site.Close()
	result, err := open(t, surefoot.Config{}).Reset(t.Context(), surefoot.Request{Site: site.URL, Identity: "ada"})
	if err != nil || result.ReasonCode != "private_address" || !strings.Contains(result.Advice, "Config.AllowPrivate") || requests.Load() != 0 {
		t.Errorf("%d requests, %+v, %v", requests.Load(), result, err)
	}
}

func TestOfConcurrentRunsForOneAccountOnlyOneCommits(t *testing.T) {
	browsertest.Need(t)
	client, sites := open(t, surefoot.Config{AllowPrivate: true}), []*httptest.Server{newSite(), newSite()}
	var runs sync.WaitGroup
	var succeeded, skipped atomic.Int32
	for i := range 6 {
		defer sites[i%2].Close()
		runs.Go(func() {
			switch result, err := client.Reset(t.Context(), surefoot.Request{Site: sites[i%2].URL, Identity: "ada@example.test"}); {
			case result.Outcome == surefoot.Success:
				succeeded.Add(1)
			case result.Outcome == surefoot.Skipped && result.RetryAfter > 0:
				skipped.Add(1)
			default:
				t.Errorf("%+v, %v", result, err)
			}
		})
	}
	runs.Wait()
	if succeeded.Load() != 2 || skipped.Load() != 4 {
		t.Errorf("%d succeeded and %d were skipped", succeeded.Load(), skipped.Load())
	}
}

func TestErrorsNameFieldsAndNotFlags(t *testing.T) {
	for want, config := range map[string]surefoot.Config{
		"Config.Data": {Data: "surefoot.go"}, "Config.ModelKey": {Data: t.TempDir(), Model: "anthropic"},
	} {
		if _, err := surefoot.Open(config); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want it to name %s", err, want)
		}
	}
}

func TestAnErrorMeansThatNoRunTookPlace(t *testing.T) {
	client := open(t, surefoot.Config{})
	for _, request := range []surefoot.Request{
		{Site: "not a site", Identity: "ada"}, {Site: "localhost:1", Identity: " "}, {Site: "localhost:1", Identity: "ada", KeepOpen: true},
	} {
		if result, err := client.Reset(t.Context(), request); err == nil || result.RunID != "" {
			t.Errorf("%+v gave %+v, %v", request, result, err)
		}
	}
	client.Close()
	if _, err := client.Reset(t.Context(), surefoot.Request{Site: "localhost:1", Identity: "ada"}); err == nil {
		t.Error("a closed client ran")
	}
}
