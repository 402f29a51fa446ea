package fix_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/front/suite/fix"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestLocatorsLeaveOutWhatChanges(t *testing.T) {
	el := &snapshot.Element{Role: "button", Name: "Remove __TYPED_AB12__", Text: "Remove 09:15", ID: "ember12", Row: "Invoice 1002 3 minutes ago"}
	all := fmt.Sprint(fix.Locators(el, func(string) bool { return true }))
	for text, want := range map[string]bool{"Invoice 1002 false": true, "Invoice false": false, "TYPED": false, "09:15": false, "ember": false} {
		if strings.Contains(all, text) != want {
			t.Errorf("%s in %s", text, all)
		}
	}
}

func TestLikely(t *testing.T) {
	page := &snapshot.Snapshot{Elements: []snapshot.Element{
		{Role: "text", Type: "heading", Text: "Thanks for your order", XPath: "/h1"},
		{Role: "region", Text: "Subtotal $40.00 Total $47.89", XPath: "/dl"},
		{Role: "text", Name: "Subtotal", Text: "$40.00", XPath: "/dl/dd[1]"},
		{Role: "text", Name: "Total", Text: "$47.89", TestID: "grandTotal", XPath: "/dl/dd[2]"},
		{Role: "button", Name: "Delete", XPath: "/button[1]"},
		{Role: "button", Name: "Delete", XPath: "/button[2]"},
		{Role: "link", Name: "Order again", XPath: "/a"},
	}}
	for _, c := range []struct{ locator, expected, want string }{
		{"getByRole('heading', { name: 'Thank you for your order' })", "", "/h1"},
		{"locator('main').getByTestId('grand-total')", "", "/dl/dd[2]"},
		{"locator('//div[3]/span')", "$47.89", "/dl/dd[2]"},
		{"locator('//div[3]/span')", "", ""},
		{"getByText('Payment failed')", "", ""},
		{"locator('.delete').first()", "", ""},
	} {
		got := ""
		if el := fix.Likely(c.locator, c.expected, page); el != nil {
			got = el.XPath
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.locator, got, c.want)
		}
	}
}

func TestPatch(t *testing.T) {
	const old, save, line = "locator('#a')", "getByText('Save')", "é = page.locator('#a')\r\n"
	entry := func(test, name, code string, repeated bool) cachefile.Entry {
		e := cachefile.Entry{Key: cachefile.Key{Test: "a.spec.ts › " + test, Intent: old, Occurrence: 1}}
		e.Element, e.Fingerprint = &snapshot.Element{Name: name}, &snapshot.Fingerprint{Name: name}
		if code != "" {
			e.By, e.Fix = cachefile.ByHealer, &cachefile.Fix{File: "page.ts", Line: 1, Column: 10, Old: old, New: code, Repeated: repeated}
		}
		return e
	}
	healed, repeated := entry("b", "Save", save, false), entry("b", "Save", save, true)
	unproven := entry("b", "Save", save, false)
	unproven.Fix = nil
	for name, c := range map[string]struct {
		source  string
		entries []cachefile.Entry
		want    string
	}{
		"in two tests":      {line, []cachefile.Entry{healed, entry("c", "Save", save, false)}, "+é = page.getByText('Save')\r\n"},
		"moved":             {"\n" + line, []cachefile.Entry{healed}, "+é = page.getByText('Save')\r\n"},
		"the first of two":  {line + line, []cachefile.Entry{repeated}, "+é = page.getByText('Save')\r\n " + line},
		"one of two moved":  {"\n" + line + line, []cachefile.Entry{repeated}, "has changed since"},
		"applied":           {"é = page." + save + "\n" + line, []cachefile.Entry{repeated}, "has the new locator already"},
		"applied, scoped":   {"é = page.getByRole('dialog')." + old, []cachefile.Entry{entry("b", "Save", "getByRole('dialog')."+old, false)}, "has the new locator already"},
		"applied, longer":   {"é = page." + old + "." + save, []cachefile.Entry{entry("b", "Save", old+"."+save, false)}, "has the new locator already"},
		"two heals":         {line, []cachefile.Entry{healed, entry("c", "Send", "getByText('Send')", false)}, "in the same place"},
		"right elsewhere":   {line, []cachefile.Entry{healed, entry("c", "Send", "", false)}, "may use the same code"},
		"from version 1":    {line, []cachefile.Entry{unproven}, "SUREFOOT_MODE=heal"},
		"a line in a cache": {line, []cachefile.Entry{entry("b", "Save", "a\nb", false)}, "damaged"},
	} {
		patch := fix.NewPatch(&cachefile.File{Entries: c.entries}, func(*cachefile.Entry) bool { return true },
			func(file string) (string, []byte, error) { return file, []byte(c.source), nil })
		if got := fmt.Sprint(patch.Diff, patch.Left); !strings.Contains(got, c.want) || (patch.Diff == "") == (len(patch.Left) == 0) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
