package scout_test

import (
	"slices"
	"testing"

	"github.com/surefoot/surefoot/internal/jobs/scout"
	"github.com/surefoot/surefoot/internal/page/site"
)

// A list is refused or gives sound sites, and nothing in it hides a further line.
func FuzzList(f *testing.F) {
	f.Add("Top sites\r\n1;\"a.example\";A\r# b.example\n2\thttp://[::1]:81/x #mine")
	f.Fuzz(func(t *testing.T, text string) {
		sites, err := scout.ReadList([]byte("\uFEFF" + text))
		if err != nil {
			return
		}
		for _, s := range sites {
			if again, err := site.Parse(s.Entry); again != s {
				t.Errorf("%+v is read again as %+v, %v", s, again, err)
			}
		}
		last, _ := site.Parse("z.example")
		if longer, err := scout.ReadList([]byte("\uFEFF" + text + "\nz.example")); !slices.Equal(longer, append(sites, last)) {
			t.Errorf("with a further line, %v become %v, %v", sites, longer, err)
		}
	})
}
