// The shop's suite in Go. DESIGN=after runs it on the redesign.
package shop_test

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/surefoot/surefoot/surefoottest"
)

var shop string

func TestMain(m *testing.M) {
	server := httptest.NewServer(http.FileServer(http.Dir("../shop")))
	shop = cmp.Or(os.Getenv("SHOP_URL"), server.URL) + "/" + cmp.Or(os.Getenv("DESIGN"), "before") + "/"
	status := surefoottest.Main(m, surefoottest.Config{Timeout: 5 * time.Second, BrokenAfter: 500 * time.Millisecond})
	server.Close()
	os.Exit(status)
}

func TestShop(t *testing.T) {
	if testing.Short() {
		t.Skip("needs a browser")
	}
	clicks := []struct{ name, page, intent, says string }{
		{"swapped row", "invoices.html", "Archive for invoice 1002", "Archived."},
		{"recycled component", "cart.html", "Remove for Green tea", "Removed."},
		{"portal move", "account.html", "the Save address button", "Saved."},
		{"label inside the band", "cart.html", "Add gift note", "Note added."},
		{"label outside the band", "cart.html", "the checkout button", "Order placed."},
		{"label turned round", "account.html", "the Subscribe button", "Saved."},
	}
	for _, c := range clicks {
		t.Run(c.name, func(t *testing.T) {
			page := surefoottest.Open(t, shop+c.page)
			page.Click(c.intent)
			page.Locate("the status").WantText(c.says)
		})
	}

	t.Run("button turned span", func(t *testing.T) {
		page := surefoottest.Open(t, shop+"cart.html")
		page.Fill("the coupon field", "SPRING")
		page.Click("the Apply button")
		page.Locate("the status").WantText("Coupon applied.")
	})

	t.Run("changed price", func(t *testing.T) {
		surefoottest.Open(t, shop+"cart.html").Locate("the order total").WantText("$47.89")
	})
}
