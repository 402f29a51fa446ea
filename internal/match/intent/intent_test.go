package intent_test

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Each element's XPath is its name in the table.
var page = []*snapshot.Element{
	{XPath: "archive 1002", Role: "button", Name: "Archive", Row: "Invoice 1002 $47.89", Heading: "Billing"},
	{XPath: "archive 1003", Role: "button", Name: "Archive", Row: "Invoice 1003 replaces 1002", Heading: "Billing"},
	{XPath: "open 1002", Role: "link", Name: "Invoice 1002", Row: "$47.89", Href: "/1002"},
	{XPath: "ship 77", Role: "button", Name: "Ship", Row: "INV-77 Acme"},
	{XPath: "ship order", Role: "button", Name: "Ship", Row: "Order 78 Acme"},
	{XPath: "pro", Role: "button", Name: "Choose", Row: "Pro $9", Heading: "Pro"},
	{XPath: "pro max", Role: "button", Name: "Choose", Row: "Pro Max $19", Heading: "Pro Max"},
	{XPath: "ann", Role: "button", Name: "Edit", Row: "ann@a.test"},
	{XPath: "ann elsewhere", Role: "button", Name: "Edit", Row: "ann@b.test"},
	{XPath: "checkout", Role: "button", Name: "Check out"},
	{XPath: "checkout title", Role: "generic", Type: "heading", Name: "Checkout"},
	{XPath: "returns title", Role: "generic", Type: "heading", Name: "Returns"},
	{XPath: "sign in", Role: "button", Name: "Sign in"},
	{XPath: "terms", Role: "link", Name: "Terms of service", Href: "/terms", Landmark: "header"},
	{XPath: "terms again", Role: "link", Name: "Terms of service", Href: "/terms", Landmark: "footer"},
	{XPath: "help", Role: "link", Name: "Help", Href: "/help", Landmark: "footer"},
	{XPath: "help button", Role: "button", Name: "Help", Landmark: "dialog"},
	{XPath: "delete all", Role: "button", Name: "Delete all"},
	{XPath: "never save", Role: "button", Name: "Don't save"},
	{XPath: "add", Role: "button", Name: "Add to cart", Row: "Green tea"},
	{XPath: "plus", Role: "button", Name: "+", Row: "Green tea"},
	{XPath: "next", Role: "button", Name: "Next"},
	{XPath: "coupon", Role: "textbox", Name: "Coupon code"},
	{XPath: "password", Role: "textbox", Name: "Password"},
	{XPath: "confirm", Role: "textbox", Name: "Confirm password"},
	{XPath: "billing city", Role: "textbox", Name: "City", Heading: "Billing address"},
	{XPath: "shipping city", Role: "textbox", Name: "City", Heading: "Shipping address"},
	{XPath: "phone", Role: "textbox", NameAttr: "user_phone"},
	{XPath: "search", Role: "searchbox", Name: "Search products"},
	{XPath: "japanese", Role: "button", Name: "保存"},
	{XPath: "total", Role: "text", Name: "Total", Text: "$47.89", Heading: "Your order"},
	{XPath: "total label", Role: "text", Tag: "dt", Text: "Total"},
	{XPath: "tip label", Role: "text", Tag: "dt", Text: "Tip"},
	{XPath: "count", Role: "text", Text: "3", TestID: "cartCount"},
	{XPath: "error", Role: "text", Type: "alert", Class: "error", Text: "That code has expired"},
	{XPath: "row 1002", Role: "region", Type: "row", Row: "Invoice 1002 $47.89"},
}

func TestResolve(t *testing.T) {
	for text, want := range map[string]string{
		"Archive for invoice 1002":           "archive 1002",
		"the Archive button in invoice 1003": "archive 1003",
		"the invoice 1002 archive button":    "archive 1002",
		"the Invoice 1002 link":              "open 1002",
		"Archive for invoice 100":            "not_found",
		"Archive for invoice 1004":           "not_found",
		"Archive":                            "ambiguous",
		"Ship for invoice 77":                "ship 77",
		"Ship for invoice 78":                "not_found",
		"Choose for Pro":                     "pro",
		"Choose next to Pro Max":             "pro max",
		"Choose for Basic":                   "not_found",
		"Edit for ann@b.test":                "ann elsewhere",
		"the checkout button":                "checkout",
		"the returns button":                 "not_found",
		"the Returns heading":                "returns title",
		"the log in button":                  "sign in",
		"Terms of service":                   "terms",
		"the help link":                      "help",
		"Help in the dialog":                 "help button",
		"Help":                               "ambiguous",
		"the delete button":                  "not_found",
		"the save button":                    "not_found",
		"Add to cart for green tea":          "add",
		"+ for Green tea":                    "plus",
		"the next button":                    "next",
		"the coupon field":                   "coupon",
		"the password field":                 "password",
		"the confirm password field":         "confirm",
		"the new password field":             "not_found",
		"the shipping city":                  "shipping city",
		"City under Billing address":         "billing city",
		"the phone field":                    "phone",
		"the search box":                     "search",
		"保存":                                 "japanese",
		"the order total":                    "total",
		"the tip":                            "not_found",
		"the cart count":                     "count",
		"the error message":                  "error",
		"the alert":                          "error",
		"the row for invoice 1002":           "row 1002",
		"the":                                "not_found",
	} {
		pick := intent.Resolve(text, page, false)
		got := string(pick.Miss)
		if pick.Element != nil {
			got = pick.Element.XPath
		}
		if got != want {
			t.Errorf("%q: got %s, want %s (%s)", text, got, want, pick.Why)
		}
	}
}

func TestAModalDialogComesFirst(t *testing.T) {
	if pick := intent.Resolve("Help", page, true); pick.Element == nil || pick.Element.XPath != "help button" {
		t.Errorf("got %+v", pick)
	}
}

func TestAmbiguityListsTheCandidates(t *testing.T) {
	why := intent.Resolve("the city field", page, false).Why
	if !strings.Contains(why, `textbox "City" under "Billing address"`) || !strings.Contains(why, `under "Shipping address"`) {
		t.Error(why)
	}
}
