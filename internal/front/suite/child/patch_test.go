package child_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
)

// patch learns a suite, heals it on a second design, and runs the patched code in plain Playwright.
func patch(t *testing.T, installed string) {
	project, err := suitetest.Copy(installed, "testdata/patch")
	if err != nil {
		t.Fatal(err)
	}
	if run := project.MustRun(t, nil, "--grep-invert=assertion"); len(run.Failed()) > 0 {
		t.Fatal(run.Output)
	}
	run := project.MustRun(t, []string{"CHANGED=1"})
	const inHeal, inReport = "shop.spec.ts › heal › an assertion", "shop.spec.ts › report › an assertion"
	if !slices.Equal(run.Failed(), []string{inHeal, inReport}) {
		t.Fatal(run.Output)
	}
	const suggestion = "try:    getByTestId('new-sum')"
	for name, inError := range map[string]bool{inHeal: true, inReport: false} {
		test := run.Tests[name]
		if strings.Contains(test.Error, suggestion) != inError || !slices.Equal(test.Annotations, []string{"surefoot suggestion"}) {
			t.Errorf("%s: %+v", name, test)
		}
	}
	if strings.Count(run.Output, suggestion) != 2 {
		t.Errorf("the terminal does not show both suggestions:\n%s", run.Output)
	}

	dir := filepath.Join(project.Dir, ".ai-playwright")
	if both := string(slices.Concat(read(t, dir, "cache.json"), read(t, dir, "cache.log"))); strings.Contains(both, "opensesame") || !strings.Contains(both, "Key __SECRET__") {
		t.Errorf("what a hook typed is not hidden:\n%s", both)
	}

	diff, remarks, err := project.Patch(t.Context())
	if t.Log(run.Output, diff, remarks); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`this.coupon = page.getByLabel('Coupon', { exact: true })`,
		`return this.page.getByRole('button', { name: 'Pay', exact: true })`,
		`this.note = this.form.page().getByLabel('Note', { exact: true })`,
		`{ name: invoice }).getByRole('button', { name: 'Archive', exact: true })`,
		`page.getByRole('row').filter({ hasText: 'Invoice 1002' }).getByRole('button', { name: 'Archive', exact: true }).click()`,
		`await page.getByLabel('City', { exact: true }).fill('Oslo')`,
		`await page.getByRole('button', { name: 'Close', exact: true }).click()`,
		`\u{202e}`,
		"it is made from a variable", "found: getByRole('button', { name: 'Save', exact: true })", "11 heals patched, 1 left",
	} {
		if !strings.Contains(diff+remarks, want) {
			t.Errorf("the patch lacks %s", want)
		}
	}
	if run := project.MustRun(t, []string{"CHANGED=1", "PLAIN=1"}, "--grep=a page object|other ways"); len(run.Failed()) > 0 || len(run.Tests) != 2 {
		t.Error(run.Output)
	}
}
