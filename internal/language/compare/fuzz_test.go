package compare

import (
	"slices"
	"strings"
	"testing"
)

// Neither the order of two texts nor the space around one changes the answer, and a changed number always does.
func FuzzSame(f *testing.F) {
	f.Add("Log-in ›", "Login")
	f.Add("Pay -5,00 € to a@b.test", "2 minutes ago, at 10:15")
	f.Add("保存", "Unsubscribes")
	f.Fuzz(func(t *testing.T, a, b string) {
		if len(a+b) > 400 {
			return
		}
		if same := Same(a, b); same != Same(b, a) || same != Same(" "+a+"\n", b) {
			t.Errorf("%q and %q are the same one way only", a, b)
		}
		if Same(a+" 17 "+b, a+" 18 "+b) {
			t.Errorf("between %q and %q, 17 is 18", a, b)
		}
		if words := Words(a); slices.Contains(words, "") || strings.Contains(Steady(a), "  ") || Rescheduled(a, a+" ") {
			t.Errorf("%q has the words %q, and is steady as %q", a, words, Steady(a))
		}
	})
}
