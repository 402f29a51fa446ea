package wording

import (
	"strings"
	"testing"
)

// check takes the texts that a function must accept and those that it must not, one to a line.
func check(t *testing.T, says func(string) bool, yes, no string) {
	t.Helper()
	for texts, want := range map[string]bool{yes: true, no: false} {
		for line := range strings.Lines(strings.TrimSpace(texts)) {
			if text := strings.TrimSpace(line); says(text) != want {
				t.Errorf("%q: got %v; its words are %v", text, !want, wordsOf(text))
			}
		}
	}
}

func TestDataLoss(t *testing.T) {
	check(t, func(text string) bool { _, ok := DataLoss(text); return ok }, `
		Your notes are locked with this password. After a reset they will be gone.
		Resetting your password will erase all your notes.
		A reset permanently deletes your account.
		If you have no recovery phrase you will lose your files.
		Without the old password, your encrypted messages will be unreadable.
		You won't be able to decrypt your existing files.
		You will no longer have access to your vault.
		Your data cannot be recovered after a reset.
		Withdrawals are suspended for 48 hours after a change.
		You cannot withdraw for two days.
		This cannot be undone and wipes your keys.
		Your stored documents will be locked.
		All files are lost when the password is reset.
		Are you sure that you want to lose all your data?
		Beim Zurücksetzen gehen alle Ihre Dateien verloren.
		Vous perdrez tous vos messages.
		Se eliminarán todos tus archivos.
		Os saques ficam bloqueados por 24 horas.
		Tutti i tuoi dati andranno persi.
		Al je bestanden worden gewist.
		Utracisz wszystkie swoje pliki.
		Все ваши файлы будут удалены.
		Tüm verileriniz silinecek.
		すべてのデータが失われます。
		重置后您的文件将被清除。
		모든 데이터가 삭제됩니다.
		ستفقد جميع ملفاتك.`, `
		You'll be signed out of other devices.
		Lost your password?
		Lost your security key? We can help.
		Your data will not be affected.
		None of your files will be deleted.
		You won't lose any messages.
		The old password will stop working.
		Your old password will be deleted from your account.
		Delete account
		If you lose your keys, we can send new ones.
		You can delete your account in the settings.
		Your account will be locked after five wrong tries.
		Withdrawals are not affected.
		Your password cannot be recovered.
		Es gehen keine Daten verloren.
		Vous ne perdrez pas vos fichiers.
		No perderás tus datos.
		Ваши данные не будут удалены.
		データは削除されません。
		您的数据不会丢失。`)
	if got, _ := DataLoss("Choose a password. Your files will be lost! Thank you."); got != "Your files will be lost!" {
		t.Errorf("the sentence is %q", got)
	}
}

func TestSignInRefused(t *testing.T) {
	check(t, SignInRefused, `
		That password is wrong.
		The name or the password you typed is not correct.
		Bad credentials
		Wrong password, 2 attempts left.
		Wrong password, try again or reset it.
		Your login attempt failed.
		Sign-in failed!
		We failed to authenticate you.
		We couldn't sign you in.
		That email and password don't match our records.
		There is no such user.
		Das Kennwort ist leider falsch.
		Mot de passe erroné
		La contraseña no es correcta.
		Senha errada
		Credenziali non valide
		Inloggen is mislukt.
		Podane hasło jest błędne.
		Вы ввели неправильный пароль.
		Şifreniz hatalı.
		パスワードが違います。
		密码不正确
		비밀번호가 틀렸습니다.
		كلمة المرور خاطئة
		Lösenordet är felaktigt.`, `
		Welcome back
		Can't sign in?
		Wrong password? Reset it.
		If your password is wrong, we will tell you.
		Sign-in failed because of a server error.
		Sign-in failed. The captcha was wrong.
		Something went wrong.
		The new password is not valid.
		That code is wrong.
		Invalid password: it needs at least 9 characters.
		We cannot sign you in right now.
		Last failed login: Monday
		There were 2 failed login attempts since your last visit.
		Don't have an account? Sign up.`)
}

func TestSignInBlocked(t *testing.T) {
	check(t, SignInBlocked, `
		We have locked this account.
		This user is suspended.
		Too many failed attempts.
		Please try again later.
		Try again in 10 minutes.
		Ihr Konto wurde gesperrt.
		Trop de tentatives.
		Tu cuenta está bloqueada.
		Слишком много попыток входа.
		Hesabınız kilitlendi.
		アカウントがロックされています。
		尝试次数过多
		계정이 잠겼습니다.`, `
		Wrong password, try again.
		Locked out of your account?
		Your account will be locked after three more attempts.
		Two tries left before your account is locked.
		Your account is no longer locked.
		Cookies are disabled, and you need them to sign in.`)
}

func TestPasswordRefused(t *testing.T) {
	check(t, PasswordRefused, `
		That password is much too short.
		Too weak.
		Your password must contain a digit.
		Must have 12 characters.
		The passwords you typed don't match.
		You have already used this password.
		This password is not allowed here.
		The new password cannot be the same as the old one.
		This password was seen in a data breach.
		The password does not meet our requirements.
		Das Kennwort ist zu schwach.
		Les mots de passe ne sont pas identiques.
		La contraseña debe tener un número.
		Пароль слишком простой.
		Şifreler uyuşmuyor.
		パスワードが短すぎます。
		两次输入的密码不一致
		비밀번호가 너무 짧습니다.`, `
		Your password was changed.
		Your current password is wrong.
		The user name is too short.
		Email and password do not match.
		Something went wrong.
		The password link was already used.
		Choose a new password`)
}

func TestPasswordChanged(t *testing.T) {
	check(t, PasswordChanged, `
		We have changed your password.
		Password updated!
		Your new password is now set, and you can sign in.
		Your password was reset and we will send you a link to the shop.
		Password reset successful
		Dein Kennwort wurde geändert.
		Le mot de passe a bien été modifié.
		Hemos actualizado tu contraseña.
		Senha alterada com sucesso
		La password è stata aggiornata.
		Je wachtwoord is aangepast.
		Hasło zostało zmienione.
		Пароль успешно изменён.
		Şifreniz güncellendi.
		パスワードを変更しました。
		密码修改成功
		비밀번호가 변경되었습니다.
		تم تغيير كلمة المرور`, `
		Change password
		Password reset
		Your password will be changed.
		Your password has not been changed.
		The password could not be updated.
		Your password must be changed.
		Once your password has been changed, sign in.
		Password last changed in May
		Password reset email sent successfully.
		Your address was changed.
		Complete your password reset
		Das Kennwort konnte nicht geändert werden.
		Le mot de passe n'a pas été modifié.
		Şifreniz değiştirilemedi.
		パスワードは変更されませんでした。
		密码修改失败`)
}

func TestLinkRefused(t *testing.T) {
	check(t, LinkRefused, `
		This link has expired.
		The link is no longer valid.
		Sorry, that token is unknown.
		Wrong code
		You have already used this link.
		This reset request has expired.
		Der Link ist abgelaufen.
		Ce lien n'est plus valable.
		El enlace ha caducado.
		Ссылка устарела.
		Bağlantının süresi dolmuş.
		リンクの有効期限が切れています。
		链接已失效
		링크가 만료되었습니다.`, `
		This link expires in 15 minutes.
		The link can be used only once.
		The link will be invalid tomorrow.
		If the link has expired, ask for another.
		Your password has expired.
		The CSRF token is invalid.
		Enter the code.`)
}

func TestMustChange(t *testing.T) {
	check(t, MustChange, `
		You have to change your password.
		Choose a new password to continue.
		Your password is expired.
		You signed in with a temporary password.
		You must change your password before you can sign in.
		Sie müssen Ihr Kennwort ändern.
		Votre mot de passe a expiré.
		Debes cambiar tu contraseña.
		Необходимо сменить пароль.
		パスワードを変更する必要があります。
		您必须修改密码`, `
		Change password
		Your new password must have 8 characters.
		The password link has expired.
		You need to sign in to change your password.
		You do not need to change your password.
		We sent you a temporary password.
		Need to reset your password?`)
}

func TestSecondFactor(t *testing.T) {
	check(t, SecondFactor, `
		Open your authenticator app and type the code.
		2-step verification
		Touch your security key.
		Enter the code that we sent by SMS.
		Zwei-Faktor-Anmeldung
		Vérification en deux étapes
		Введите код из приложения.
		二段階認証
		请输入短信验证码`, `
		Sign in with a security key
		Use your security key to log in.
		Wrong password or one-time code.
		Turn on two-factor authentication
		Two-factor authentication is disabled.
		Enter the code from the email.
		Password`)
}

func TestSignsOut(t *testing.T) {
	check(t, SignsOut, `
		Sign out
		Log off (ann)
		/users/sign_out
		/index?do=userLogout
		/d%C3%A9connexion
		Abmelden
		Cerrar sesión
		Выйти
		ログアウト
		退出登录`, `
		Sign in
		/blog/outdoors
		/catalog/offers
		Check out`)
}

func TestContinues(t *testing.T) {
	check(t, Continues, `
		Continue
		Click here to proceed
		Yes, it was me
		Confirm
		Reset my password
		Set a new password
		Weiter
		Kennwort zurücksetzen
		Réinitialiser mon mot de passe
		Restablecer contraseña
		Подтвердить
		パスワードを再設定する
		继续`, `
		Cancel
		Cancel the reset
		This wasn't me
		Confirm and lock my account
		Confirm deletion
		Resend
		Request a new password
		Continue with Acmecorp
		Continue to sign in
		Forgot your password?
		Keep my old password
		Das war ich nicht
		Go home`)
}

func TestPasswordRole(t *testing.T) {
	for label, want := range map[string]Role{
		"Password password": Unknown, "": Unknown,
		"Old password": Current, "oldpassword": Current, "Confirm your current password": Current, "Temporary password": Current,
		"New password (not the old one)": New, "newPassword": New, "pass1": New, "Choose a password": New,
		"New password again": Repeat, "user[password_confirmation]": Repeat, "New password new_password2": Repeat, "Re-enter it": Repeat,
		"Bisheriges Kennwort pw": Current, "Neues Kennwort wiederholen new-password": Repeat, "Nueva contraseña": New,
		"Старый пароль": Current, "新しいパスワード（確認）": Repeat, "原密码": Current, "새 비밀번호": New,
	} {
		if got := PasswordRole(label); got != want {
			t.Errorf("%q is %v, want %v", label, got, want)
		}
	}
}

func TestExcluded(t *testing.T) {
	for host, want := range map[string]string{
		"account.proton.me": "locked", "MEGA.nz.": "empties", "vault.bitwarden.com:443": "deletes", "www.kraken.com": "withdrawals",
		"omega.nz": "", "kraken.com.example": "", "": "", "the": "",
	} {
		if reason, ok := Excluded(host); ok != (want != "") || !strings.Contains(reason, want) {
			t.Errorf("Excluded(%q) = %q, %v", host, reason, ok)
		}
	}
}
