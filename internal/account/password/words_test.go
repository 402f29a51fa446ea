package password

import (
	"fmt"
	"strings"
	"testing"
)

// brief writes rules as "8-16 +digit -[<>]": the lengths, what is required, and what is banned.
func brief(r Rules) string {
	var parts []string
	if r.minLength > 0 || r.maxLength > 0 {
		parts = append(parts, fmt.Sprintf("%d-%d", r.minLength, r.maxLength))
	}
	if r.maxRepeat > 0 {
		parts = append(parts, fmt.Sprintf("repeat %d", r.maxRepeat))
	}
	for _, q := range r.required {
		parts = append(parts, strings.Repeat("+", q.count)+q.set.String())
	}
	if banned := r.banned.within(printable); banned.within(special).size() > 20 && !banned.covers(special) {
		parts = append(parts, "only "+special.without(banned).String())
	} else if !banned.empty() {
		parts = append(parts, "-"+banned.String())
	}
	return strings.Join(parts, " ")
}

var hints = map[string]string{
	"8 to 16 characters, letters and numbers only":                  "8-16 -special",
	"Between 10 and 14 characters.":                                 "10-14",
	"Choose 6–12 characters":                                        "6-12",
	"12+ characters":                                                "12-0",
	"Nine characters or more":                                       "9-0",
	"Keep it to 15 characters or fewer":                             "0-15",
	"At least 8 and at most 18 characters":                          "8-18",
	"Min 8 characters, max 14 characters":                           "8-14",
	"Maximum length: 14":                                            "0-14",
	"Too long (the maximum is 12 characters)":                       "0-12",
	"It can't be longer than 12 characters":                         "0-12",
	"It must be shorter than 15 characters":                         "0-14",
	"It must be longer than 24 characters":                          "25-0",
	"Yours has fewer than 8 characters":                             "8-0",
	"Yours exceeds 16 characters":                                   "0-16",
	"Passwords over 12 characters are not allowed":                  "0-12",
	"Exactly 10 characters":                                         "10-10",
	"too long":                                                      "0-16",
	"no special characters":                                         "-special",
	"Symbols and spaces aren't allowed.":                            "-special",
	"Must not contain spaces, symbols or capitals":                  "-upper, special",
	"Alphanumeric characters only":                                  "-special",
	"May only contain letters, digits and - _":                      "only [-_]",
	"No symbols except # and %":                                     "only [#%]",
	"Allowed symbols: # _ ~":                                        "only [#_~]",
	"at least one of !@#":                                           "+[!#@]",
	"Needs one symbol (#, %, ^).":                                   "+[#%^]",
	"Include a special character (!@#$%^&*)":                        "+[!#$%&*@^]",
	"must not contain < or >":                                       "-[<>]",
	`The character "$" is not allowed.`:                             "-[$]",
	"You cannot use $ in a password":                                "-[$]",
	"It may have digits only":                                       "-upper, lower, special",
	"Cut it to 12 characters or less (it has 20 characters)":        "0-12",
	"12 characters at most. You typed 20 characters.":               "0-12",
	"Symbols other than #% are not accepted":                        "only [#%]",
	"No digit found":                                                "+digit",
	"2 digits":                                                      "++digit",
	"At least 10 characters, two capital letters and 3 symbols":     "10-0 ++upper +++special",
	"Must have a digit and no spaces":                               "+digit -[ ]",
	"Must include a number or symbol":                               "+digit, special",
	"Your password does not contain a symbol!":                      "+special",
	"One of A-Z\nOne of 0-9":                                        "+upper +digit",
	"No more than 2 identical characters in a row":                  "repeat 2",
	"Usernames have 3 to 12 characters. Passwords: 9 characters.":   "9-0",
	"Must not contain your username, and be 12 characters at most.": "0-12",

	"This link expires in 15 minutes.":                     "",
	"It must differ from your last 5 passwords.":           "",
	"At least 10 days must pass between changes":           "",
	"Enter the 6-digit code":                               "",
	"It must not be made of digits only":                   "",
	"It must not start with a digit or symbol":             "",
	"Use 3 of these: capitals, digits, symbols":            "",
	"It must have at least 5 different characters":         "",
	"New password * (required) - choose well!":             "",
	"Terms & conditions, © 2010-2024, help@example.com":    "",
	"What you typed has digits only":                       "",
	"You must pay $5 [sic] - or 5 % more":                  "",
	"Do not use a birthday or phone number":                "",
	"Symbols are not required":                             "",
	"Must not share 4 consecutive characters with a name.": "repeat 3",

	"Zwischen 8 und 16 Zeichen, keine Sonderzeichen":    "8-16 -special",
	"Darf nicht länger als 12 Zeichen sein":             "0-12",
	"Au moins 10 caractères dont 2 chiffres":            "10-0 ++digit",
	"Les caractères spéciaux ne sont pas autorisés":     "-special",
	"Máximo 14 caracteres, solo letras y números":       "0-14 -special",
	"A senha deve ter no mínimo 2 caracteres especiais": "++special",
	"Da 8 a 15 caratteri, senza simboli":                "8-15 -special",
	"Maximaal 12 tekens en minstens twee hoofdletters":  "0-12 ++upper",
	"Od 8 do 14 znaków, bez znaków specjalnych":         "8-14 -special",
	"От 8 до 16 символов, только буквы и цифры":         "8-16 -special",
	"Şifre en fazla 12 karakter olmalı":                 "0-12",
	"Şifre özel karakter içeremez":                      "-special",
	"８文字以上１６文字以内、半角英数字のみ":                               "8-16 -special",
	"密码长度为8-16位，不能包含特殊字符":                               "8-16 -special",
	"8자 이상 16자 이하, 특수문자는 사용할 수 없습니다":                    "8-16 -special",
	"يجب أن تتكون كلمة المرور من ١٠ أحرف على الأقل":     "10-0",
}

func TestFromWords(t *testing.T) {
	for text, want := range hints {
		if got := brief(FromWords(text)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzFromWords(f *testing.F) {
	for text := range hints {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := FromWords(text)
		checkStorable(t, r)
		if password, err := r.Generate(); err == nil && !r.Allows(password) {
			t.Fatalf("%q does not allow its own %q", r, password)
		}
	})
}
