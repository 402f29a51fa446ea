package intent

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A trial is one step on one page, with the answer that is given here.
type trial struct {
	Page *snapshot.Snapshot `json:"page"`
	Step ruled              `json:"step"`
	// Next is set for a step that types: it is the click that follows.
	Next *ruled `json:"next"`

	instruction string
	want        Pick
}

type ruled struct {
	Text string `json:"text"`
	Rule Rule   `json:"rule"`
}

func oneOf[T any](random *rand.Rand, of ...T) T { return of[random.IntN(len(of))] }

func clickTrial(random *rand.Rand) trial {
	labels := oneOf(random,
		[]string{"Save", "SAVE ›", "Save draft", "Quick save", "Do not save", "Saved", "Don't save"},
		[]string{"Pay 5", "Pay $5", "Pay €5", "Pay 5.50", "Pay -5", "Pay 5%", "Pay5", "Pay ５"},
		[]string{"保存", "下書きを保存", "저장", "저장하기", "ΤΕΛΟΣ", "τελοσ", "İptal", "iptal"},
	)
	var offered []string
	for range 1 + random.IntN(3) {
		offered = append(offered, oneOf(random, labels...)+oneOf(random, "", "", ">/a", ">/a", ">/b", ">/#", ">/#!/")+
			"|"+oneOf(random, "", "", "Ann", "Bo's mugs", "Order 12", "Order #120", "Order 11 $ 12", "Pro", "Pro Max", "v1.2", "v1.25", "al.bo@a.test", "Room B2"))
	}
	t := trial{Page: pageOf(controls(offered...)...), Step: ruled{Text: oneOf(random, labels...)}}
	t.instruction = "Click " + oneOf(random, "it", "it", "it to go on", "it for order 12", "it for Pro", "it in Bo's row", "it next to ann", "it for the mug", "it for v1.2", "it under bo@a.test", "it in “room b”")
	t.Step.Rule, t.want = ClickRule(t.Step.Text, t.instruction), ToClick(t.Page, t.Step.Text, t.instruction)
	return t
}

// Its form has no password field and no rival: there the page is more careful, as it cannot tell what a form is for.
func typeTrial(random *rand.Rand) trial {
	var elements []snapshot.Element
	for range 1 + random.IntN(4) {
		elements = append(elements, snapshot.Element{
			Tag: "input", Role: "textbox", Type: oneOf(random, "text", "text", "email", "tel"), Row: oneOf(random, "", "", "Team 12", "Team 7 $ 12"),
			Name:        oneOf(random, "", "Email", "Confirm e-mail", "Team name", "Name", "Name (short)", "Name of the team", "Name tag", "Quantity", "Line 2", "Phone number", "お名前"),
			Placeholder: oneOf(random, "", "", "", "Your name"),
			NameAttr:    oneOf(random, "", "my_Email", "username", "user_login", "line2", "teamName"), Autocomplete: oneOf(random, "", "", "work email"),
			Live: snapshot.Live{Form: 1, Value: oneOf(random, "", "", "5"), Disabled: random.IntN(8) == 0},
		})
		if el := &elements[len(elements)-1]; random.IntN(8) == 0 {
			el.Tag, el.Role = "select", "combobox"
		}
	}
	button := controls("Go")[0]
	button.Form, button.Submits = 1, true
	t := trial{Page: pageOf(append(elements, button)...), Step: ruled{Text: oneOf(random, script.Identity, "__TEAM_NAME__", "5", "bo@a.test")}, Next: &ruled{"Go", ClickRule("Go", "")}}
	t.instruction = oneOf(random, "Type it", "Type the address", "Type it into the quantity field", "Type it in Email", "Type it in line 2", "Type the name", "Type the new team name",
		"Type the name for team 12", "Type it for team 12", "Type the email again", "Enter the phone", "Gib den Namen ein", "名前を入力")
	t.Step.Rule, t.want = TypeRule(t.Step.Text, t.instruction, random.IntN(2) == 0), ToType(t.Page, t.Step.Text, t.instruction, &t.Page.Elements[len(elements)], forms.Reader{})
	return t
}

// All that the code needs of a browser to load, as the trials bring their own snapshots.
const bareBrowser = `Object.assign(globalThis, { Element: class {}, Node: class {}, document: { documentElement: { lang: '' } } });`

// The probe writes every field, where Go leaves out the empty ones.
const answerTrials = `
const blank = { name: '', text: '', caption: '', row: '', heading: '', landmark: '', href: '', type: '', nameAttr: '', placeholder: '', autocomplete: '', value: '', form: 0 }
console.log(JSON.stringify(trials.map(({ page, step, next }) => {
	page = { texts: [], ...page, frames: [{ title: '' }], elements: page.elements.map((el) => ({ ...blank, ...el })) }
	const found = next ? pick.toType(plan, page, step, next) : pick.toClick(plan, page, step)
	return found.kind ?? found.el.xpath + ' ' + found.exact
})))`

// A page in a remote browser applies a Rule by itself (web/bql/pick.ts), and must come to the same element.
func TestAPagePicksAsWeDo(t *testing.T) {
	const esbuild = "../../../web/node_modules/.bin/esbuild"
	if _, err := os.Stat(esbuild); err != nil || testing.Short() {
		t.Skip("needs Node, and `npm ci` in web/")
	}
	code, err := exec.CommandContext(t.Context(), esbuild, "--bundle", "--global-name=pick", "../../../web/bql/pick.ts").Output()
	if err != nil {
		t.Fatal(err)
	}
	var trials []trial
	for random := rand.New(rand.NewPCG(1, 1)); len(trials) < 3000; {
		trials = append(trials, clickTrial(random), clickTrial(random), typeTrial(random))
	}
	data, err := json.Marshal([]any{map[string]any{"language": "en", "negations": lexicon.TermsFor(lexicon.Not), "asides": lexicon.TermsFor(lexicon.Newsletter)}, trials})
	if err != nil {
		t.Fatal(err)
	}
	node := exec.CommandContext(t.Context(), "node")
	node.Stdin, node.Stderr = bytes.NewReader(fmt.Appendf(nil, "%s%s;const [plan, trials] = %s;%s", bareBrowser, code, data, answerTrials)), t.Output()
	out, err := node.Output()
	var answers []string
	if err != nil || json.Unmarshal(out, &answers) != nil || len(answers) != len(trials) {
		t.Fatalf("node gave %.200s, %v", out, err)
	}
	wrong := 0
	for i, c := range trials {
		want := string(c.want.Miss)
		if el := c.want.Element; el != nil {
			want = fmt.Sprint(el.XPath, " ", c.want.Exact)
		}
		if answers[i] == want {
			continue
		}
		if wrong++; wrong <= 5 {
			elements, _ := json.Marshal(c.Page.Elements)
			t.Errorf("%q, %q: the page says %q, and we say %q, of %s", c.Step.Text, c.instruction, answers[i], want, elements)
		}
	}
	if wrong > 0 {
		t.Errorf("%d of %d answers differ", wrong, len(trials))
	}
}

func TestLeadsNowhereAgreesWithTheGate(t *testing.T) {
	for _, href := range []string{"", origin, origin + "/#", origin + "/#!/", origin + "/#top", origin + "/#/help", "javascript:go()"} {
		if el := (&snapshot.Element{Href: href}); leadsNowhere.matches(el) == gate.LeadsSomewhere(el) {
			t.Errorf("they differ on %q", href)
		}
	}
}
