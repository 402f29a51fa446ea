package lexicon

import (
	"strings"
	"testing"
	"time"
)

// In these tables, " ¶ " separates blocks.
func read(page string) Reading { return Read(strings.Split(page, " ¶ ")...) }

func TestReadKind(t *testing.T) {
	for want, pages := range map[Kind][]string{
		Sent: {
			"A reset link went out: it was sent to __IDENTITY__.",
			"Should that address be known to us, you will get a link.",
			"We mailed you a link. If none shows up, we have no account under that address.",
			"Link sent. Nothing in your inbox? You can ask again in 60 seconds.",
			"You will get an email soon. Wait 5 minutes before you try again.",
			"We sent a link that is valid for 2 hours.",
			"We sent you a link. ¶ No account yet? ¶ Forgot password? ¶ This form is protected by reCAPTCHA.",
			"Der Link ist unterwegs. Falls keine Mail ankommt, sieh im Spam-Ordner nach.",
			"Un lien vous a été envoyé, n’oubliez pas les indésirables.",
			"Enviamos o link no seu e-mail.",
			"Ссылка уже в пути? Да: письмо отправлено.",
			"リンクをお送りしました。メールが見つからない場合はご連絡ください。",
			"链接已发到您的邮箱",
			"Chúng tôi đã gửi email chứa liên kết",
			"تم إرسال الرابط إلى بريدك",
			"เราส่งลิงก์ให้แล้ว",
			"Tautan sudah dikirim ke email Anda.",
			"We sent a link to the address that you registered earlier.",
			"We sent a link that you must open before it gets old.",
			"We sent you a link. Links sent earlier are now void.",
		},
		NoAccount: {
			"Sorry, nobody has an account with this email.",
			"Error: we know no such user. Check your email for typos.",
			"not found",
			"Diese Adresse ist uns unbekannt.",
			"Böyle bir kullanıcı bulunamadı",
			"そのユーザーは存在しません",
			"המשתמש לא נמצא",
		},
		RateLimited: {
			"We sent too many links to this address.",
			"A link was already sent. Check your inbox.",
			"Only one email is sent every 12 hours.",
			"Wait a little, then try again.",
			"Link sent ¶ Too many attempts",
			"Слишком частые запросы",
			"操作过于频繁",
			"A link was sent to this address before.",
			"Check your inbox ¶ We emailed you a link earlier.",
			"A reset email was sent 4 minutes ago.",
			"Previously, we sent you a link.",
			"You have already received a reset link. Check your inbox.",
			"Der Link wurde Ihnen vor 3 Minuten gesendet.",
			"El enlace fue enviado anteriormente.",
			"Ссылка была отправлена ранее.",
			"Kami sudah pernah mengirim tautan ke email ini.",
			"Pautan telah dihantar sebelum ini.",
			"我们先前已向该邮箱发送链接。",
			"已經寄過重設密碼的郵件了",
			"Liên kết đã được gửi trước đó.",
			"เราได้ส่งลิงก์ไปก่อนหน้านี้แล้ว",
			"リンクは先ほど送信しました。",
			"이전에 링크를 보냈습니다.",
			"تم إرسال الرابط سابقاً",
		},
		Challenge: {"Prove that you are human.", "Captcha incorrecto"},
		Invalid:   {"That is not a valid address.", "Enter a valid email.", "Adresse e-mail invalide"},
		Failure: {
			"The link could not be sent.",
			"We will email you a link. ¶ Something went wrong.",
			"No se ha enviado el correo.",
			"E-posta gönderilemedi",
			"Linkul n-a fost trimis",
			"メールを送信できませんでした",
			"لم يتم إرسال البريد",
		},
		None: {
			"",
			"Send reset link",
			"Sending email…",
			"Enter your address and we'll send you a link.",
			"Type your email below. A link will be sent to it.",
			"Mot de passe oublié ? Nous vous enverrons un lien.",
			"Password changed",
			"Escribe tu correo. Te enviamos un enlace.",
			"Your password was updated. We sent you an email about it.",
			"Thanks for subscribing! We sent you an email.",
			"Message sent",
			"Your username was sent to you by email.",
			"Was the email sent?",
			"Check your email and try again.",
			"Check the email address.",
			"Page Not Found",
			"Don't have an account?",
			"Qzv brrel ukkamo email vosh tarrak enviado plimmet orruvash dakkel ommeriat zuul.",
		},
	} {
		for _, page := range pages {
			if got := read(page); got.Kind != want {
				t.Errorf("Read(%q) is %v, want %v", page, got.Kind, want)
			}
		}
	}
}

func TestReadDetails(t *testing.T) {
	for page, want := range map[string]Reading{
		"Done. We sent a link to ann@example.org. Bye.":  {Kind: Sent, Sentence: "We sent a link to ann@example.org."},
		"If we found your account, a link has been sent": {Kind: Sent, Conditional: true},
		"You will receive an email shortly.":             {Kind: Sent, Promised: true},
		"Check your inbox ¶ We sent a link":              {Kind: Sent, Sentence: "We sent a link"},
		"We sent a link. If it is late, look in spam.":   {Kind: Sent, Sentence: "We sent a link."},
		"We sent a link, check spam if it is late":       {Kind: Sent},
		"Enter the code that we sent to [address]":       {Kind: Sent, Code: true},
		"We emailed you. ¶ Type the code here":           {Kind: Sent, Code: true, Sentence: "We emailed you."},
		"We sent a code to [phone]":                      {Kind: Sent, Code: true, ByPhone: true},
		"Too many tries. Come back later, in an hour.":   {Kind: RateLimited, RetryAfter: time.Hour, Sentence: "Too many tries."},
		"Try again in 2 minutes 30 seconds":              {Kind: RateLimited, RetryAfter: 150 * time.Second},
		"请在45秒后重试":                                       {Kind: RateLimited, RetryAfter: 45 * time.Second},
		"حاول مجددا بعد ١٥ دقيقة":                        {Kind: RateLimited, RetryAfter: 15 * time.Minute},
		"A link was already sent 5 minutes ago":          {Kind: RateLimited},
	} {
		if want.Sentence == "" {
			want.Sentence = page
		}
		if got := read(page); got != want {
			t.Errorf("Read(%q)\n got %+v\nwant %+v", page, got, want)
		}
	}
}

func TestReadNewPassword(t *testing.T) {
	for want, pages := range map[bool][]string{
		true: {
			"A new password has been sent to your email address.",
			"We emailed you a temporary password. Use it to set a new password.",
			"Your password has been reset and sent to [address].",
			"Your password was changed. We have emailed you the new one.",
			"Your password has been changed. The new password was sent to you.",
			"We sent you an email. It contains your new password.",
			"A new password was created and emailed to you.",
			"Check your inbox for your new password.",
			"Ein neues Passwort wurde an Ihre E-Mail-Adresse gesendet.",
			"Un nouveau mot de passe vous a été envoyé.",
			"Te hemos enviado una contraseña temporal.",
			"Uma nova senha foi enviada para o seu e-mail.",
			"La nuova password è stata inviata.",
			"Er is een nieuw wachtwoord naar je verzonden.",
			"Hasło tymczasowe zostało wysłane.",
			"Новый пароль отправлен на вашу почту.",
			"Yeni şifreniz e-posta adresinize gönderildi.",
			"Kata sandi baru telah dikirim ke email Anda.",
			"Mật khẩu mới đã được gửi đến email của bạn.",
			"新密码已发送到您的邮箱。",
			"仮パスワードをメールで送信しました。",
			"임시 비밀번호를 이메일로 보냈습니다.",
			"تم إرسال كلمة مرور جديدة إلى بريدك",
		},
		false: {
			"We sent you a link to create a new password.",
			"We sent you an email so that you can choose a new password.",
			"Instructions for getting a temporary password were sent.",
			"A new password reset email has been sent.",
			"Your password reset email has been sent.",
			"Your request for a new password was sent by email.",
			"We sent a new email about your password.",
			"New password ¶ We sent you an email.",
			"We sent you a link. Open it, then pick your new password.",
			"Wir haben eine E-Mail gesendet, mit der Sie ein neues Passwort festlegen können.",
			"Un e-mail vous a été envoyé pour définir un nouveau mot de passe.",
			"Мы отправили письмо, чтобы вы могли задать новый пароль.",
			"已发送邮件，请按邮件设置新密码。",
			"新しいパスワードを設定するためのメールを送信しました。",
		},
	} {
		for _, page := range pages {
			if got := read(page); got.Kind != Sent || got.NewPassword != want {
				t.Errorf("Read(%q) = %+v", page, got)
			}
		}
	}
}

func FuzzAnyText(f *testing.F) {
	for _, seed := range []string{"Try again in 5 min.", "\xff%zz?", "５分後に再試行。", "a,(;)?. ;"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		LeadsToReset(text)
		if r := Read(text); !strings.Contains(text, r.Sentence) || r.RetryAfter < 0 {
			t.Errorf("Read(%q) = %+v", text, r)
		}
	})
}
