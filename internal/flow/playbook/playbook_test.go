package playbook_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/playbook"
)

const sample = `{"version": 1, "domainKey": "example.com", "serviceName": "Example",
 "entryUrl": "https://example.com/forgot",
 "steps": [{"instruction": "Open the reset page", "action": "goto", "target": "https://example.com/forgot?u=__IDENTITY__"},
           {"instruction": "Type the address", "action": "type", "target": "__IDENTITY__"},
           {"instruction": "Click Send", "action": "click", "target": "Send"},
           {"instruction": "Wait for the answer", "action": "wait", "target": "3000"}],
 "successPatterns": ["check your email"], "learnedFromAI": false}`

func edited(t *testing.T, from, to string) (*playbook.Playbook, error) {
	t.Helper()
	if !strings.Contains(sample, from) {
		t.Fatalf("the sample has no %q", from)
	}
	return playbook.Parse([]byte(strings.Replace(sample, from, to, 1)))
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{`"version": 1,`, "", "line 1, version: it is missing"},
		{`"version": 1`, `"version": 2`, "playbook version 2"},
		{`"version": 1`, `"version": 2, "scripts": []`, "an action cache, not a playbook"},
		{`"entryUrl"`, `"url"`, "entryUrl: it is missing"},
		{`"https://example.com/forgot"`, `"example.com/forgot"`, "line 2, entryUrl: \"example.com/forgot\" is not an http"},
		{`"example.com"`, `"../x"`, "domainKey: \"../x\" is not a site"},
		{`"steps"`, `"stps"`, "steps: a playbook needs at least one"},
		{`"https://example.com/forgot?u=__IDENTITY__"`, `"file:///etc/hosts"`, "line 3, steps[0].target"},
		{`"click"`, `"tap"`, `line 5, steps[2].action: "tap" is not an action`},
		{`"action": "click", `, "", "line 5, steps[2].action: it is missing"},
		{`"Send"`, `" "`, "steps[2].target: it is missing"},
		{`"Send"`, `"` + strings.Repeat("x", 5000) + `"`, "longer than the limit"},
		{`"Send"`, `"Send", "commit": "yes"`, "steps[2].commit: expected true or false"},
		{`"__IDENTITY__"`, `"__identity__"`, "write __IDENTITY__"},
		{`"__IDENTITY__"`, `"{{identity}}"`, "write __IDENTITY__"},
		{`"3000"`, `"3s"`, `line 6, steps[3].target: "3s" is not a wait`},
		{`"Send"`, `"Send", "comit": true`, `steps[2].comit: this field has no effect; write "commit"`},
		{`"successPatterns"`, `"successPattern"`, `write "successPatterns"`},
		{`"3000"`, `-1`, "is not a wait"},
		{`"3000"`, `"3000", "commit": true`, "a wait cannot be the commit"},
		{`"check your email"`, `""`, "successPatterns[0]: an empty pattern"},
		{`"steps": [`, `"steps": [` + strings.Repeat("{},", 200), "more than the limit of 200"},
	} {
		if _, err := edited(t, c.from, c.to); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: got %v, want %q", c.to, err, c.want)
		}
	}
}

func TestDigestFollowsContentOnly(t *testing.T) {
	plain, _ := edited(t, "", "")
	for _, c := range []struct {
		from, to string
		same     bool
	}{
		{"\n", "\r\n\t", true},
		{`"Example"`, `"Other", "mine": 1`, true},
		{`"3000"`, `3000`, true},
		{`"click"`, `" Click"`, true},
		{`"entryUrl"`, `"entryURL"`, true},
		{`"example.com"`, `"WWW.Example.com"`, true},
		{`"domainKey": "example.com",`, "", true},
		{`"Send"`, `"Send", "commit": true`, true},
		{`"Send"`, `"Go"`, false},
		{`"Click Send"`, `"Click the other Send"`, false},
		{`"check your email"`, `"sent"`, false},
		{`"__IDENTITY__"`, `"__IDENTITY__", "commit": true`, false},
	} {
		p, err := edited(t, c.from, c.to)
		if err != nil {
			t.Fatalf("%s: %v", c.to, err)
		}
		if (p.Digest() == plain.Digest()) != c.same || p.DomainKey != "example.com" || p.Steps[3].Duration() != 3*time.Second {
			t.Errorf("%s: got %+v", c.to, p)
		}
	}
}

func TestIsCommit(t *testing.T) {
	for steps, want := range map[string][]int{
		"goto type click wait":    {2},
		"goto click goto":         {1},
		"goto goto wait":          {1},
		"goto click! click":       {1},
		"goto click! type click!": {1, 3},
	} {
		var p playbook.Playbook
		for word := range strings.FieldsSeq(steps) {
			action, commit := strings.CutSuffix(word, "!")
			p.Steps = append(p.Steps, playbook.Step{Action: playbook.Action(action), Commit: commit})
		}
		for i := -1; i <= len(p.Steps); i++ {
			if p.IsCommit(i) != slices.Contains(want, i) {
				t.Errorf("%s: IsCommit(%d) is %t", steps, i, p.IsCommit(i))
			}
		}
	}
}

func TestUnknownFieldsSurvive(t *testing.T) {
	p, _ := edited(t, `"Send"`, `"Send", "why": "audited"`)
	if data, err := p.Marshal(); err != nil || !strings.Contains(string(data), `"why": "audited"`) {
		t.Errorf("got %s, %v", data, err)
	}
}
