package rotatetest

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// A Visit is one request.
type Visit struct {
	*Site
	W http.ResponseWriter
	R *http.Request
}

// Show answers with a page.
func (v *Visit) Show(html ...string) {
	fmt.Fprint(v.W, `<!doctype html><title>Hazel</title><link rel="icon" href="data:,">`, strings.Join(html, ""))
}

// Go answers with a redirect.
func (v *Visit) Go(path string) { http.Redirect(v.W, v.R, path, http.StatusSeeOther) }

// User returns the name of who is signed in, or "".
func (v *Visit) User() (name string) {
	if cookie, err := v.R.Cookie("session" + v.port()); err == nil {
		v.locked(func() { name = v.sessions[cookie.Value] })
	}
	return name
}

// Browsers share cookies between the ports of a host.
func (v *Visit) port() string { return v.URL[strings.LastIndex(v.URL, ":")+1:] }

// Admit signs the browser in.
func (v *Visit) Admit(name string) {
	session := rand.Text()
	v.locked(func() { v.sessions[session] = name })
	http.SetCookie(v.W, &http.Cookie{Name: "session" + v.port(), Value: session, Path: "/"})
}

// Accepts reports whether the sign-in form has the right password, and counts it if not.
func (v *Visit) Accepts() bool {
	right := v.R.FormValue("pass") == v.Password(v.R.FormValue("user"))
	if !right {
		v.locked(func() { v.counts.RefusedSignIns++ })
	}
	return right
}

// TokenOwner returns the account that the request's token is for, or "".
func (v *Visit) TokenOwner() (name string) {
	v.locked(func() { name = v.tokens[v.R.FormValue("key")] })
	return name
}

// Take gives an account the form's new password, or returns why not.
func (v *Visit) Take(name string) (refusal string) {
	password := v.R.FormValue("fresh")
	if password != v.R.FormValue("twice") {
		return "The two passwords do not match."
	}
	if v.OnPassword != nil {
		refusal = v.OnPassword(name, password)
	}
	if refusal == "" {
		v.SetPassword(name, password)
		v.locked(func() { delete(v.tokens, v.R.FormValue("key")) })
	}
	return refusal
}

// The parts of pages.
const (
	SignInForm = `<h1>Log in</h1><form method="post" action="/enter"><label>Email <input name="user"></label>` +
		`<label>Password <input name="pass" type="password"></label><button>Log in</button></form><a href="/lost">Lost your password?</a>`
	NewFields  = `<label>New password <input name="fresh" type="password"></label><label>Once more <input name="twice" type="password"></label>`
	Menu       = `<nav><a href="/basket">Basket</a> <a href="/me">My account</a> <a href="/leave">Log out</a></nav>`
	Sent       = `<p>An email with a reset link has been sent.</p>`
	ChangeForm = `<h2>Your password</h2><form method="post" action="/me"><label>Old password <input name="pass" type="password"></label>` +
		NewFields + `<button>Change it</button></form>`
)

// Alert returns a message as the site shows it.
func Alert(text string) string { return `<p role="alert">` + text + `</p>` }

// SetForm returns the form behind a reset's link.
func (v *Visit) SetForm() string {
	return `<h1>Pick a new password</h1><form method="post" action="/set?key=` + url.QueryEscape(v.R.FormValue("key")) + `">` + NewFields + `<button>Save</button></form>`
}

var pages = map[string]func(*Visit){
	"GET /{$}": func(v *Visit) {
		if v.User() == "" {
			v.Show(`<nav><a href="/shop">Shop</a> <a href="/enter">Log in</a></nav><h1>Hazel</h1>`)
			return
		}
		v.Show(Menu, `<h1>Welcome back</h1><p>Your last order went to Quince Lane.</p>`)
	},
	"GET /enter": func(v *Visit) { v.Show(SignInForm) },
	"POST /enter": func(v *Visit) {
		if !v.Accepts() {
			v.Show(Alert("That email or password is wrong."), SignInForm)
			return
		}
		v.Admit(v.R.FormValue("user"))
		v.Go("/")
	},
	"GET /lost": func(v *Visit) {
		v.Show(`<h1>Lost your password?</h1><form method="post"><label>Email <input name="user"></label><button>Request link</button></form>`)
	},
	"POST /lost": func(v *Visit) {
		name := v.R.FormValue("user")
		v.Mail("hazel.test", name, "Your password reset", "Pick a new password here:\r\n"+v.URL+"/set?key="+v.Token(name))
		v.Show(Sent)
	},
	"GET /set": func(v *Visit) {
		if v.TokenOwner() == "" {
			v.Show(Alert("This link has expired."))
			return
		}
		v.Show(v.SetForm())
	},
	"POST /set": func(v *Visit) {
		if name := v.TokenOwner(); name == "" {
			v.Show(Alert("This link has expired."))
		} else if refusal := v.Take(name); refusal != "" {
			v.Show(Alert(refusal), v.SetForm())
		} else {
			v.Show(`<p>Your password was changed.</p><a href="/enter">Log in</a>`)
		}
	},
	"GET /me": func(v *Visit) {
		if v.User() == "" {
			v.Go("/enter")
			return
		}
		v.Show(Menu, `<h1>My account</h1><p>You live at Quince Lane.</p>`, ChangeForm)
	},
	"POST /me": func(v *Visit) {
		message := "Your old password is wrong."
		if name := v.User(); name != "" && v.R.FormValue("pass") == v.Password(name) {
			message = cmp.Or(v.Take(name), "Your password was changed.")
		}
		v.Show(Menu, Alert(message), ChangeForm)
	},
}
