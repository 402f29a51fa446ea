package client

import (
	"os"
	"testing"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/network"
)

func TestABrowserIsReplacedOnceItsLastContextCloses(t *testing.T) {
	browsertest.Need(t)
	c, err := Open(Config{Browser: browser.Options{Location: os.Getenv("SUREFOOT_BROWSER")}})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	last, err := c.connect(t.Context(), new(network.Guard))
	if err != nil {
		t.Fatal(err)
	}
	old := c.browsers[0]
	old.left = 0
	old.unfinished.Store(1)

	next, err := c.connect(t.Context(), new(network.Guard))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := old.Version(t.Context()); err != nil || next.Lost() == last.Lost() {
		t.Fatalf("the old browser must serve its open context, and no new one: %v", err)
	}
	last.Close()
	<-last.Lost()
	next.Close()
	if _, err := c.connect(t.Context(), new(network.Guard)); err != nil || len(c.browsers) != 1 || c.browsers[0].Lost() != next.Lost() {
		t.Errorf("%d browsers are kept, %v", len(c.browsers), err)
	}
}
