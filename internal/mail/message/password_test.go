package message

import "testing"

var passwordCases = []mailCase{
	{"field", "", "Your details", "User name: ada1815\nPassword: (h7!k?Q.", "password (h7!k?Q."},
	{"beside the user name", "", reset, "Login: ada1815, password: hT7kq2Lm", "password hT7kq2Lm"},
	{"before the user name", "", reset, "Password: hT7kq2Lm User: ada1815", "password hT7kq2Lm"},
	{"next line", "", reset, "User:\nada1815\n\nYour temporary password:\n\n  hT7kq2Lm.\n\nShop24", "password hT7kq2Lm."},
	{"no space", "", reset, "Password:hT7:kq2Lm", "password hT7:kq2Lm"},
	{"sentence", "", reset, "The new password for ada1815 is hT7#q2Lm. Change it soon.", "password hT7#q2Lm"},
	{"ends in a symbol", "", reset, "Your new password is: hT7kq2L!", "password hT7kq2L!"},
	{"stop after a colon", "", reset, "Your new password is: hT7kq2Lm.", "password hT7kq2Lm"},
	{"quoted", "", reset, `Your password has been reset to "hT7kq2L.".`, "password hT7kq2L."},
	{"emphasised", "", reset, "<p>Your new password is <b>h&amp;7kq2L.</b>.", "password h&7kq2L."},
	{"table", "", reset, "<table><tr><td>User<td>ada1815<tr><td>Password<td>hT7kq2Lm</table>", "password hT7kq2Lm"},
	{"small letters", "", reset, "Temporary password:\nqhtkzmwpxv", "password qhtkzmwpxv"},
	{"one-time", "", reset, "One-time password: h#7kq2Lm", "password h#7kq2Lm"},
	{"Spanish", "", "Tienda", "Tu nueva contraseña es hT7kq2Lm", "password hT7kq2Lm"},
	{"Japanese", "", "お知らせ", "仮パスワード：hT7kq2Lm", "password hT7kq2Lm"},

	{"unclear last mark", "", reset, "Your new password is: h#7kq2L.", "ambiguous"},
	{"two accounts", "", reset, "User: ada\nPassword: hT7kq2Lm\nUser: bob\nPassword: Zr4pp9Xc", "ambiguous"},
	{"one-time code", "", reset, "One-time password: 551902", "code 551902"},
	{"masked", "", reset, "User: ada1815\nPassword: ********", "no_secret"},
	{"a word", "", reset, "User: ada1815\nPassword: unchanged", "no_secret"},
	{"user name after the word", "", reset, "A new password was requested for:\nada1815", "no_secret"},
	{"device in a notice", "", "Shop", "Your password was changed on: Pixel9a", "notice"},
	{"meeting", "", "Our call", "Sign in at noon.\nMeeting password: hT7kq2Lm", "other_topic"},
}

func TestPasswords(t *testing.T) {
	want := shop()
	check(t, want, passwordCases)
	const both = "New password: hT7kq2Lm\nTo make the new password work, open $R"
	check(t, want, []mailCase{{"the link comes first", "", reset, both, "link $R"}})
	want.Second = true
	check(t, want, []mailCase{{"second mail", "", reset, both, "password hT7kq2Lm"}})
}
