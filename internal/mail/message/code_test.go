package message

import "testing"

var codeCases = []mailCase{
	{"among other numbers", "", "Shop", "Customer 880213, the code for account 440912 is 551902. It works for 1440 minutes.\nCall 0800 123 4567.\n© 2031 Shop, 10115 Berlin", "code 551902"},
	{"number after it", "", "Shop", "Your code is 551902, your reference is 880213.", "code 551902"},
	{"first in the sentence", "", "Shop", "551902 is your Shop code.", "code 551902"},
	{"in the subject", "", "551902 is your code", "Type it on the page.", "code 551902"},
	{"name with a number", "", "Shop", "The code for Shop24 is 551902.", "code 551902"},
	{"not called a code", "", reset, "Type 551902 to reset your password.", "code 551902"},
	{"grouped", "", "Shop", "Security code: 551 902", "code 551902"},
	{"on its own line", "", reset, "Type this 6-digit code. It works once.\n\n051902\n\n10115", "code 051902"},
	{"one cell for each digit", "", reset, "<p>Your code</p><table><tr><td>5<td>5<td>1<td>9<td>0<td>2</table>", "code 551902"},
	{"letters and digits", "", reset, "<p>Type the code <b>7KQ-2MX</b> on the page.", "code 7KQ-2MX"},
	{"capitals", "", reset, "IMPORTANT: keep this code secret.\nYour code: QWERTY", "code QWERTY"},
	{"looks like a year", "", reset, "Your code: 2019", "code 2019"},
	{"date, time and address", "", reset, "This code was made on 2031-04-05 at 10:22 for 10.20.30.40: 551902", "code 551902"},
	{"postal code", "", reset, "Your code is 551902.\nPostal code: 10115", "code 551902"},
	{"preferred to a link", "", reset, "Reset your password: $R\nOr type the code 551902.", "code 551902"},
	{"a link instead", "", reset, "Reset your password: $R", "link $R"},
	{"header", "OTP-Token: \"551902\"; origin=\"https://shop.example\"\n", reset, "See the picture.", "code 551902"},
	{"Polish", "", "Sklep", "Twój kod weryfikacyjny to 551902.", "code 551902"},
	{"Chinese", "", "商店", "您的验证码是551902，30分钟内有效。", "code 551902"},

	{"header for another site", "OTP-Token: \"551902\"; origin=\"https://bank.test\"\n", reset, "Your code is 551902.", "no_secret"},
	{"two codes", "", reset, "Your code is 551902.\nYour code is 118273.", "ambiguous"},
	{"year", "", reset, "We have sent codes by post since 2019.", "no_secret"},
	{"phone number", "", reset, "For a code, dial +44 20 7946 0018 or 555-123-4567.", "no_secret"},
	{"account number", "", reset, "Your code comes by post.\nAccount number:\n880213", "no_secret"},
	{"voucher", "", "For you", "Take 10% off with the discount code BOOTS10.", "other_topic"},
	{"payment", "", "Confirm your payment", "Your code is 551902.", "other_topic"},
	{"second factor", "", "Your sign-in code", "Your code is 551902.", "other_topic"},
}

func TestCodes(t *testing.T) {
	want := shop()
	check(t, want, []mailCase{
		{"not asked for", "", "Shop", "Your code is 551902.", "other_topic"},
		{"not asked for, in a reset mail", "", reset, "Your code is 551902.", "code 551902"},
		{"a link is preferred", "", reset, "Reset your password: $R\nOr type the code 551902.", "link $R"},
	})
	want.Code = true
	check(t, want, codeCases)
	want.CodeLength = 6
	check(t, want, []mailCase{
		{"the length decides", "", reset, "Your code is 551902.\nYour app's code is 1182.", "code 551902"},
		{"no room for the hyphen", "", reset, "Your code is 7KQ-2MX.", "code 7KQ2MX"},
		{"prefix", "", reset, "Your code is S-551902.", "code 551902"},
	})
}
