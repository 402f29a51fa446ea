package value

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestStandsIn(t *testing.T) {
	for value, texts := range map[string][2]string{
		"7":   {"7|Invoice 7.|INV-7|#7, paid|issue7", "17|70|7.5|1.7|7th|12:7|7-2"},
		"ann": {"Ann|ann, admin|(ann)|Ann Berg", "Anna|ann-admin|ann@example.com|jo.ann|ann's"},
		"東京":  {"東京都|西東京", "京東"},
	} {
		for i, want := range []bool{true, false} {
			for text := range strings.SplitSeq(texts[i], "|") {
				if StandsIn(text, value) != want {
					t.Errorf("%q in %q: want %v", value, text, want)
				}
			}
		}
	}
}

// table returns a page with a button in each row. A row's cells are parted by bars.
func table(rows ...string) *snapshot.Snapshot {
	page := &snapshot.Snapshot{}
	for _, row := range rows {
		page.Elements = append(page.Elements, snapshot.Element{Role: "button", Name: "Edit", Row: strings.ReplaceAll(row, "|", " ")})
		for cell := range strings.SplitSeq(row, "|") {
			page.Texts = append(page.Texts, snapshot.Text{Text: cell})
		}
	}
	return page
}

func TestAValueMustStandWhereItWasLearned(t *testing.T) {
	for _, c := range []struct {
		learnedRow, learned, words, value string
		rows                              []string
		want                              string
	}{
		{"Invoice 1002|3", "1002", "for invoice", "7", []string{"Invoice 17|7", "Invoice 8, replaces 7|1", "Invoice 7|2"}, "Invoice 7 2"},
		{"1002|Acme|3", "1002", "for", "7", []string{"17|Bolt|7", "70|Cog|7"}, ""},
		{"1002|Acme|3", "1002", "for", "7", []string{"17|Bolt|7", "7|Room 12|7"}, "7 Room 12 7"},
		{"Bo|admin", "Bo", "for", "Ann", []string{"Ann Berg|admin", "Jo Ann|guest"}, ""},
		{"Bo|admin", "Bo", "for", "Ann", []string{"Ann Berg|admin", "Ann|guest"}, "Ann guest"},
		{"Budget|Ann", "Budget", "for", "Report", []string{"Report (copy)|Ann", "Report - old|Ann"}, ""},
		{"Go|Ann", "Go", "for", "C", []string{"C++|Ann", "C|Bo"}, "C Bo"},
		{"3|Paid", "3", "for", "7", []string{"12|Refund|7"}, ""},
		{"Fix the door 12", "12", "for", "4", []string{"New chairs 4", "Paint 14"}, "New chairs 4"},
	} {
		first := table(c.learnedRow)
		places := Learn(first, &first.Elements[0], []Value{{"__V__", c.learned}}, c.words)
		got := ""
		for _, el := range Choose(table(c.rows...), []Value{{"__V__", c.value}}, places).Elements {
			got += el.Row
		}
		if got != c.want {
			t.Errorf("%s among %q, learned as %+v: got %q", c.value, c.rows, places, got)
		}
	}
}

func TestRelated(t *testing.T) {
	values := []Value{{"__TITLE__", "New chairs"}, {"__USER__", "ann"}}
	for _, c := range []struct {
		record        Record
		learned, live string
		want          bool
	}{
		{Same, "Create __TITLE__|", "Create Issue|", true},
		{Same, "Pay $30|", "Pay $3000|", false},
		{Same, "Save|Draft 12", "Save|Draft 14", false},
		{Made, "Save|Issue 12", "Save|Issue 14", true},
		{Made, "Save|Issue 12", "Save|Issue 15", false},
		{Made, "Save|__TITLE__ #12", "Save|New chairs #15", true},
		{Made, "Save|Staging", "Save|Production", false},
		{Chosen, "Save|Paper", "Save|Chairs", true},
		{Chosen, "Save|Paper", "Save|Delete the account", false},
		{Chosen, "Save|User __USER__", "Save|User bob", false},
		{Chosen, "Save|Paper", "Delete|Paper", false},
	} {
		element := func(text string) *snapshot.Element {
			name, heading, _ := strings.Cut(text, "|")
			return &snapshot.Element{Role: "button", Name: name, Heading: heading}
		}
		run := Run{Values: values, Choosers: []string{"__USER__"}, Record: c.record, URL: "https://example.com:15/issue14"}
		if run.Related(element(c.learned), element(c.live)) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestAValueIsNoGrammar(t *testing.T) {
	for words, want := range map[string]string{
		"__A__": "last", "Edit for __A__": "Edit for “last”", `Edit for "__A__"`: "Edit for “last”", "Edit for “user __A__”": "Edit for “user last”", "invoice __N__": "invoice 7",
	} {
		if got := Quote(words, []Value{{"__A__", "last"}, {"__N__", "7"}}); got != want {
			t.Errorf("%q became %q", words, got)
		}
	}
}
