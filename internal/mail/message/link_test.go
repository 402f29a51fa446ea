package message

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"net/url"
	"strings"
	"testing"
)

const reset = "Password reset"

var linkCases = []mailCase{
	{"bare link", "", reset, "Hi Ada,\n\n$R\n\nShop https://shop.example/", "link $R"},
	{"vague subject", "", "Your Shop account", "Hi,\nwe got a request to change your password. Go on here:\n$R", "link $R"},
	{"from a stranger", stranger, reset, "Pick a new password: $R", "link $R"},
	{"here", "", reset, `<p>To reset your password click <a href="$R">here</a>, or, if you never asked, <a href="$O">here</a>.`, "link $R"},
	{"objection after the link", "", reset, `<p>Click <a href="$O">here</a> if you never asked. Click <a href="$R">here</a> to reset your password.`, "link $R"},
	{"objection first", "", reset, "If that was not you, go to\n$O\n\nTo pick a new password, go to\n$R", "link $R"},
	{"objection wrapped", "", reset, "Pick a new password:\n$R\n\nIf you never asked us for anything of the kind and want to end the\npassword reset, go to:\n$O", "link $R"},
	{"cancel names the reset too", "", reset, `<a href="$O">Cancel the password reset</a><br><a href="$R">Continue</a>`, "link $R"},
	{"same path and token", "", reset, "New password:\n$R?do=1\n\nTo withdraw or cancel the password reset:\n$R?do=2", "link $R?do=1"},
	{"only the URL tells", "", reset, "$R?do=cancel\n\n$R?do=go", "link $R?do=go"},
	{"ignore, then the button", "", reset, `<p>If you never asked, ignore this mail.<p><a href="$R">Set a password</a>`, "link $R"},
	{"ignore, then the URL", "", reset, "A password reset was requested. If not by you, ignore this.\n\n$R", "link $R"},
	{"otherwise go on", "", reset, "If you never asked, ignore this; otherwise open $R", "link $R"},
	{"otherwise object", "", reset, "To reset your password open $R\nOtherwise open $O", "link $R"},
	{"warning before the link", "", reset, "Here is your password reset link. Do not forward this link.\n$R", "link $R"},
	{"fallback for the button", "", reset, `<a href="$R">Reset password</a><p>If the button does not work, use $R`, "link $R"},
	{"picture as button", "", reset, `<a href="$O"><img alt="Shop"></a><a href="$R"><img alt="Reset password"></a>`, "link $R"},
	{"button with its own words", "", reset, `<a href="$O">Shop</a><p>You can now pick a new password.<p><a href="$R">Let's do it</a>`, "link $R"},
	{"sign-in link beside it", "", reset, `<a href="$O">Sign in with one click</a> <a href="$R">Reset password</a>`, "link $R"},
	{"help article", "", reset, `<a href="https://shop.example/help/36001234">How to reset a password</a> <a href="$R">Reset password</a>`, "link $R"},
	{"word inside a token", "", reset, "Pick a new password: https://shop.example/r/9xQ-Lock-7fT2abZ", "link https://shop.example/r/9xQ-Lock-7fT2abZ"},
	{"reset already, to be chosen", "", "Your password has been reset", "Your password was reset.\nChoose a new password: $R", "link $R"},
	{"footnotes", "", reset, "Reset your password [1], or lock the account [2].\n\n[1] $R\n[2] $O", "link $R"},
	{"remark under each link", "", reset, "$O\n(in case you never asked)\n\n$R\n(to reset your password)", "link $R"},
	{"trouble is no objection", "", reset, "Can't log in?\n$R", "link $R"},
	{"advice before the link", "", reset, "Reset your password with the link below. If you never asked, phone us.\n$R", "link $R"},
	{"German", "", "Neues Passwort", "Nicht von Ihnen? Dann hier entlang:\n$O\n\nSetzen Sie Ihr Passwort hier zurück:\n$R", "link $R"},
	{"French", "", "Mot de passe oublié", `<a href="$O">Annuler la réinitialisation</a> <a href="$R">Choisir un mot de passe</a>`, "link $R"},
	{"Russian", "", "Сброс пароля", "Если это были не вы: $O\nЗадать новый пароль: $R", "link $R"},
	{"Japanese", "", "パスワード再設定", "パスワードの再設定はこちら：$R。\n心当たりがない場合はこちら：$O", "link $R"},

	{"tie", "", reset, "Reset your password: $R\nReset your password: $O", "ambiguous"},
	{"a label against a sentence", "", reset, `<a href="$O">Scrap the password reset</a><p>Pick a new password <a href="$R">here</a>`, "ambiguous"},
	{"unknown condition", "", reset, "If this is news to you, click:\n$O", "no_secret"},
	{"web version", "", reset, `<p>Reset your password in the app.<p><a href="$O">Show in a browser</a>`, "no_secret"},
	{"two bare links", "", reset, "$R\n\n$O", "ambiguous"},
	{"only a lock link", "", reset, `<a href="$O">Freeze my account</a>`, "no_secret"},
	{"only a not-me link", "", reset, `<a href="$O">I did not ask for a new password</a>`, "no_secret"},
	{"objection under the link", "", reset, "A password reset was requested.\n$O\nOpen the link above if you never asked.", "no_secret"},
	{"only a question", "", reset, "Wasn't you?\n$O", "no_secret"},
	{"ignore or object", "", reset, "If you never asked, ignore this or click here:\n$O", "no_secret"},
	{"only a footer", "", reset, `<p>Pick a new password in the app.<p><a href="$O">Email preferences</a>`, "no_secret"},
	{"no token", "", reset, "Reset your password: https://shop.example/forgot?utm_campaign=spring2031", "no_secret"},
	{"alias banner", "", reset, `<p>Sent to your alias. Click <a href="$T">here</a> to deactivate it.<p>Your password can be reset in the app.`, "no_secret"},
	{"sale", "", "Spring sale", `<p>New boots! <a href="$O">Shop now</a> <a href="$R">Reset your password</a>`, "other_topic"},
	{"footer of a letter", "", "This month", "Hello.\nWe moved.\nWe hired.\nWe grew.\nTo reset your password: $R", "other_topic"},
	{"sign-in link", "", "Your sign-in link", "No password to reset! Come in: $R", "other_topic"},
	{"address check", "", "Confirm your email", "Confirm it so that you can reset your password later: $R", "other_topic"},
	{"sign-in alert", "", "New device", `<p>A new device signed in. If it was not yours:<p><a href="$R">Reset password</a>`, "other_topic"},
	{"notice", "", "Your password was changed", `<a href="$R">Reset password</a>`, "notice"},
	{"notice of a reset", "", "Shop", "Your password was reset.\nReset it again: $R", "notice"},
	{"notice in the body", "", "Shop", "Ihr Passwort wurde geändert.\nPasswort zurücksetzen: $R", "notice"},

	{"tracker", "", reset, `<a href="$T1"><img></a><a href="$T">Reset password</a><a href="$T2">Unsubscribe</a>`, "opaque $T"},
	{"tracked button and its copy", "", reset, `<a href="$T">Reset password</a><p>Or reset your password at <a href="$T2">$R</a>`, "opaque $T"},
	{"tracker from a stranger", stranger, reset, `<a href="$T">Reset password</a>`, "other_site"},
	{"tracker that nothing names", "", reset, "$T", "off_site"},
	{"site in the text only", stranger, reset, `<p>Reset your password: <a href="$T">$R</a> <a href="https://shop.example/">Shop</a>`, "off_site"},
	{"site in the query only", stranger, reset, "Reset your password: https://evil.test/go?url=$R", "other_site"},
	{"site as the user name", "", reset, "Reset your password: https://shop.example@evil.test/k3J9x0Qm7Zp2", "no_secret"},
	{"another site's reset page", "", reset, "Reset your password: https://shop-care.test/reset?token=k3J9x0Qm7Zp2", "off_site"},
}

func TestLinks(t *testing.T) { check(t, shop(), linkCases) }

func TestWrappers(t *testing.T) {
	const target = resetURL + "?a=b#c"
	encode := base64.RawURLEncoding.EncodeToString
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write([]byte("d=1&l=" + url.QueryEscape(target)))
	w.Close()
	ses := "https://x.r.eu-west-1.awstrack.me/L0/" + url.PathEscape(target) + "/1/0102"
	for name, wrapper := range map[string]string{
		"SES":           ses,
		"nested":        "https://eur01.safelinks.protection.outlook.com/?url=" + url.QueryEscape(ses) + "&data=05",
		"Mailgun":       "https://email.shop.example/c/" + encode(packed.Bytes()),
		"Mandrill":      "https://mandrillapp.com/track/click/1/shop.example?p=" + encode([]byte(`{"p":"{\"url\":\"`+target+`\"}"}`)),
		"Postmark":      "https://click.pstmrk.it/3s/" + url.PathEscape(strings.TrimPrefix(target, "https://")) + "/abc",
		"Proofpoint v2": "https://urldefense.proofpoint.com/v2/url?u=" + strings.NewReplacer(":", "-3A", "/", "_", "?", "-3F", "=", "-3D", "#", "-23").Replace(target) + "&d=1",
		"Proofpoint v3": "https://urldefense.com/v3/__" + resetURL + "**Bb*c__;" + encode([]byte("?a=#")) + "!!x$",
	} {
		check(t, shop(), []mailCase{{name, stranger, reset, `<a href="` + wrapper + `">Reset password</a>`, "link " + target}})
	}
}
