package message

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
)

const (
	resetURL   = "https://shop.example/r/k3J9x0Qm7Zp2Lw8v"
	otherURL   = "https://shop.example/r/u8Hn2Bc5Ty1Ws6Ed"
	trackerURL = "https://click.mailer.test/t/9f8e7d6c5b4a39281706"
	stranger   = "From: help@elsewhere.test\n"
)

var placeholders = strings.NewReplacer("$R", resetURL, "$O", otherURL, "$T", trackerURL)

func shop() Want {
	return Want{Addresses: []string{"ada@home.test"}, Domain: "www.shop.example", OnSite: func(raw string) bool {
		u, err := url.Parse(raw)
		return err == nil && u.Host == "shop.example"
	}}
}

// compose fills in the headers that a case leaves out. A body that starts with a tag is HTML.
func compose(headers, subject, body string) []byte {
	kind := "plain"
	if strings.HasPrefix(body, "<") {
		kind = "html"
	}
	for _, h := range []string{"From: Shop <robot@mail.shop.example>", "To: ada@home.test", "Content-Type: text/" + kind + "; charset=utf-8"} {
		if name, _, _ := strings.Cut(h, " "); !strings.Contains("\n"+headers, "\n"+name) {
			headers += h + "\n"
		}
	}
	return []byte(strings.ReplaceAll(placeholders.Replace(headers+"Subject: "+subject+"\n\n"+body), "\n", "\r\n"))
}

// outcome is a finding in one string: "link URL", "opaque URL", "code 123456", or the reason.
func outcome(f Finding) string {
	switch {
	case f.Kind == Nothing:
		return string(f.Reason)
	case f.Opaque:
		return "opaque " + f.Secret
	}
	return f.Kind.String() + " " + f.Secret
}

type mailCase struct{ name, headers, subject, body, want string }

func check(t *testing.T, want Want, cases []mailCase) {
	t.Helper()
	for _, c := range cases {
		f := Read(compose(c.headers, c.subject, c.body), want)
		if got := outcome(f); got != placeholders.Replace(c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		if f.Kind == Nothing && f.Reason.Sentence() == "" {
			t.Errorf("%s: %q has no sentence", c.name, f.Reason)
		}
	}
}

func multipart(kind string, parts ...string) (headers, body string) {
	return "Content-Type: multipart/" + kind + "; boundary=b\n", "--b\n" + strings.Join(parts, "\n--b\n") + "\n--b--\n"
}

func TestFormats(t *testing.T) {
	const subject, text, html = "Password reset", "Content-Type: text/plain\n\n", "Content-Type: text/html\n\n"
	long := resetURL + "?signature=" + strings.Repeat("a1B2c3", 18)
	parts := func(name, kind, want string, parts ...string) mailCase {
		headers, body := multipart(kind, parts...)
		return mailCase{name, headers, subject, body, want}
	}
	check(t, shop(), []mailCase{
		{"full stop", "", subject, "Pick a new password at $R.", "link $R"},
		{"brackets", "", subject, "Pick a new password ($R).", "link $R"},
		{"angle brackets over two lines", "", subject, "Pick a new password: <" + long[:30] + "\n  " + long[30:] + ">", "link " + long},
		{"cut at a fixed width", "", subject, "Pick a new password:\n" + long[:72] + "\n" + long[72:144] + "\n" + long[144:] + "\nThanks", "link " + long},
		{"a word under a full line", "", subject, "Pick a new password:\n" + long[:72] + "\nThanks", "link " + long[:72]},
		{"flowed", "Content-Type: text/plain; format=flowed; delsp=yes\n", subject, "Pick a new password: " + long[:20] + " \n" + long[20:], "link " + long},
		{"quoted-printable", "Content-Transfer-Encoding: quoted-printable\n", subject, "Pick a new password: $R?a=3D=\n1", "link $R?a=1"},
		{"windows-1251", "Content-Type: text/plain; charset=windows-1251\n", "Shop", "\xd1\xe1\xf0\xee\xf1 \xef\xe0\xf0\xee\xeb\xff: $R", "link $R"},
		{"unknown charset", "Content-Type: text/plain; charset=x-none\n", subject, "Pick a new password: $R", "link $R"},
		{"entity in a link", "", subject, `<a href="$R?a=1&amp;b=2">Reset password</a>`, "link $R?a=1&b=2"},
		{"hidden link", "", subject, `<div style="display:none"><a href="$O">Reset password</a></div><a href="$R">Reset password</a>`, "link $R"},
		{"control character in a link", "", subject, "<a href=\"$R\u202e\">Reset password</a>", "no_secret"},
		{"no header", "not a header\n", subject, "$R", "unreadable"},
		parts("versions agree", "alternative", "link $R?utm_medium=html", text+"New password: $R?utm_medium=text", html+`<a href="$R?utm_medium=html">Reset password</a>`),
		parts("versions differ", "alternative", "ambiguous", text+"Reset your password: $O", html+`<a href="$R">Reset password</a>`),
		parts("only the HTML is tracked", "alternative", "link $R", text+"Reset your password: $R", html+`<a href="$T">Reset password</a>`),
		parts("one version refuses it", "alternative", "no_secret", text+"Password reset\n$O", html+`<a href="$O">Lock the account</a>`),
		parts("attachment", "mixed", "no_secret", text+"See the file.", "Content-Disposition: attachment\n"+text+"Reset your password: $R"),
		parts("enclosed mail", "mixed", "no_secret", text+"See below.", "Content-Type: message/rfc822\n\n"+text+"Reset your password: $R"),
	})
}

func TestLimits(t *testing.T) {
	const good = "Pick a new password: $R\n"
	nested := func(depth int) (headers, body string) {
		for i := range depth {
			body += fmt.Sprintf("--b%d\nContent-Type: multipart/mixed; boundary=b%d\n\n", i, i+1)
		}
		body += fmt.Sprintf("--b%d\n\n%s", depth, good)
		for i := depth; i >= 0; i-- {
			body += fmt.Sprintf("\n--b%d--\n", i)
		}
		return "Content-Type: multipart/mixed; boundary=b0\n", body
	}
	shallowHeaders, shallow := nested(MaxDepth - 1)
	_, justOver := nested(MaxDepth)
	deepHeaders, deep := nested(1000)
	wideHeaders, wide := multipart("mixed", "\n"+good+strings.Repeat("\n--b\n\nx", MaxParts))
	largeHeaders, large := multipart("mixed", "\n"+good, "Content-Type: image/png\n\n"+strings.Repeat("x", 50<<20))
	check(t, shop(), []mailCase{
		{"nested within the limit", shallowHeaders, "Password reset", shallow, "link $R"},
		{"one level more", deepHeaders, "Password reset", justOver, "too_large"},
		{"a thousand nested parts", deepHeaders, "Password reset", deep, "too_large"},
		{"many parts", wideHeaders, "Password reset", wide, "too_large"},
		{"50 MB", largeHeaders, "Password reset", large, "too_large"},
		{"much text", "", "Password reset", "<p>" + good + strings.Repeat("word ", MaxText/5), "too_large"},
		{"many links", "", "Password reset", good + strings.Repeat("https://shop.example/\n", MaxLinks), "too_large"},
		{"deep HTML", "", "Password reset", strings.Repeat("<div>", 100_000) + good, "too_large"},
	})
}

func TestSubjectIsSafeToShow(t *testing.T) {
	want := shop()
	want.Code = true
	for subject, shown := range map[string]string{
		"=?iso-8859-1?q?R=E9initialisation?=":   "Réinitialisation",
		"=?utf-8?q?a=1B[m=E2=80=AE=0D=0Ab=07?=": "a[m b",
		"Your code is QWE-RTY":                  "Your code is …",
		"Ticket 55 10 22, or a7x9k":             "Ticket …, or …",
		strings.Repeat("é", 200):                strings.Repeat("é", 79) + "…",
	} {
		if got := Read(compose("", subject, "Your code: QWERTY"), want).Subject; got != shown {
			t.Errorf("%q is shown as %q, want %q", subject, got, shown)
		}
	}
}

func TestReasons(t *testing.T) {
	refused := Read(compose(stranger, "Password reset", "Your code is 551902."), shop()).Reason
	if refused.Code() != OtherSender || refused.Unrelated() || !strings.Contains(refused.Sentence(), "elsewhere.test") {
		t.Errorf("a stranger's code gives %q: %s", refused, refused.Sentence())
	}
	if other := Read(compose(stranger, "Lunch", "At noon?"), shop()).Reason; !other.Unrelated() {
		t.Errorf("a personal mail gives %q, which is not unrelated", other)
	}
}
