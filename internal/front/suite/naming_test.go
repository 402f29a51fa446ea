package suite

import (
	"strings"
	"testing"
)

func TestNaming(t *testing.T) {
	for selector, want := range map[string]naming{
		`#news`:                                                             byStructure,
		`xpath=//form/div[2]/input`:                                         byStructure,
		`input[aria-label="text=x"]`:                                        byStructure,
		`internal:role=button`:                                              byWords,
		`internal:role=link[name="Inbox"i]`:                                 byWords,
		`internal:label="Email"i >> visible=true`:                           byWords,
		`text=March >> internal:describe="nth=2"`:                           byWords,
		`button:has-text("Save")`:                                           byWords,
		`internal:testid=[data-testid="bin"s]`:                              byWords,
		`tr >> internal:has-text="Ann"i >> .delete`:                         byWords,
		`#line-2 >> internal:role=button`:                                   byWordsInStructure,
		`#line-2 button:has-text("Remove")`:                                 byWordsInStructure,
		`button >> internal:has-text="Remove"i`:                             byWordsInStructure,
		`internal:role=dialog[name="Cart"i] >> li:nth-child(2) button`:      byStructure,
		`internal:role=table >> tr.open button`:                             byStructure,
		`iframe >> nth=0 >> internal:control=enter-frame >> #pay`:           byStructure,
		`internal:testid=[data-testid="all"s] >> tr[data-index="1"] button`: byWordsInStructure,
		`internal:role=table[name="Invoices"i] >> .open button`:             byWordsInStructure,
		`section >> internal:has-text="Invoices"i >> tr + tr button`:        byWordsInStructure,
		`section >> internal:has-text="Invoices"i >> .row-2 button`:         byWordsInStructure,
		`internal:role=row[name="Ann"i] >> .delete`:                         byWords,
		`internal:testid=[data-testid="all"s] >> internal:role=button`:      byWords,
		`li >> nth=-1`: byPosition,
		`internal:role=row >> nth=0 >> internal:role=button[name="Refund"i]`: byWordsAndPosition,
	} {
		if got := namingOf(strings.Split(selector, " >> "), false); got != want {
			t.Errorf("%s: got %d, want %d", selector, got, want)
		}
	}
}

func TestOtherMeaning(t *testing.T) {
	for names, want := range map[[2]string]bool{
		{"Inbox (3)", "Inbox (12)"}:                        false,
		{"Inbox", "Inbox 1 unread"}:                        false,
		{"Pay $12.50", "Pay $47.89"}:                       false,
		{"Message Kristina Lee", "Message Martina Kuphal"}: false,
		{"__TYPED_AB12__ account", "Manage account"}:       false,
		{"Subscribe", "Unsubscribe"}:                       true,
		{"Delete", "Delete All"}:                           true,
		{"Archive 3 items", "Delete 3 items"}:              true,
		{"Save", "Don't save"}:                             true,
	} {
		if otherMeaning(names[0], names[1]) != want {
			t.Errorf("%q: want %t", names, want)
		}
	}
}
