package lexicon

import (
	"strings"
	"testing"
)

func TestConcepts(t *testing.T) {
	for text, want := range map[string]Concept{
		"":                       0,
		"Sign in":                SignIn,
		"Sign out":               0,
		"Create an account":      SignUp | Account,
		"Username or e‑mail":     Username | Email,
		"Email me a link":        Send | Email | Link,
		"Request a new password": Send | Reset | Password,
		"Can’t log in":           Trouble | Not | SignIn,
		"No thanks":              Close,
		"Do not accept":          Reject,
		"Only essential cookies": Necessary | Cookie,
		"Close my account":       Delete | Account,
		"Just a moment…":         Waiting,
		"ＬＯＧＩＮ":                  SignIn,

		// Identifiers and paths.
		"forgotPassword":                Forgot | Password,
		"user_login":                    Username | SignIn,
		"/password_reset/":              Password | Reset,
		"lostpassword":                  Forgot | Password,
		"Special:PasswordReset":         Password | Reset,
		"/konto/passwort-vergessen":     Account | Password | Forgot,
		"/%D0%B2%D1%85%D0%BE%D0%B4":     SignIn,
		"g-recaptcha-response":          Captcha,
		"100% of our %s are handpicked": 0,

		"Alle ablehnen":           Reject,
		"Continuer sans accepter": Continue | Reject,
		"Nombre de usuario":       Username,
		"Подписаться на рассылку": Newsletter,
		"検索":           Search,
		"تسجيل الدخول": SignIn,
		"ยอมรับคุกกี้": Accept | Cookie,

		// Each holds a stem of some other language.
		"Latest posts":       0,
		"Share this":         0,
		"Restaurants":        0,
		"Harry Potter":       0,
		"Skip to content":    0,
		"Entrar no seu site": SignIn,
	} {
		if got := Concepts(text); got != want {
			t.Errorf("Concepts(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestLeadsToReset(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {
			"Forgot password?", "Can’t sign in?", "Trouble signing in?", "Lost your password?", "Reset password",
			"Forgot?", "I don't remember my password", "Recover your account", "Can't access your account?",
			"Forgot username or password", "Neues Kennwort anfordern", "J’ai perdu mon mot de passe",
			"Не получается войти?", "SIFREMI UNUTTUM", "nie pamietam hasla", "Quen mat khau",
			"パスワードを忘れてしまった", "找回密码", "비밀번호 찾기", "فقدتُ كلمة المرور", "שחזור הסיסמה", "กู้คืนรหัสผ่าน",
		},
		false: {
			"", "Sign in", "Sign up", "Delete account", "Change password", "Forgot your username?", "Password",
			"Show password", "Remember password?", "Lost and found", "Reset filters", "Help", "New account",
			"Didn't receive unlock instructions?", "Benutzername vergessen?", "Изменить пароль", "注销账号",
		},
	} {
		for _, text := range texts {
			if LeadsToReset(text) != want {
				t.Errorf("LeadsToReset(%q) = %v", text, !want)
			}
		}
	}
}

func BenchmarkConcepts(b *testing.B) {
	labels := []string{"Home", "Shipping and returns", "Forgot your password?", "/de/konto/anmelden", "Корзина", "お問い合わせ"}
	Concepts(strings.Join(labels, " "))
	for i := 0; b.Loop(); i++ {
		Concepts(labels[i%len(labels)])
	}
}
