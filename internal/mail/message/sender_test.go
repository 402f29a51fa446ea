package message

import "testing"

func TestSenders(t *testing.T) {
	const (
		code, taken = "Your code is 551902.", "code 551902"
		results     = "Authentication-Results: "
	)
	want := shop()
	want.Code, want.Senders = true, []string{"post.partner.test"}
	check(t, want, []mailCase{
		{"another recipient", "To: ada+bank@home.test\n", reset, code, "other_recipient"},
		{"address as a name", "To: \"ada@home.test\" <eve@home.test>\n", reset, code, "other_recipient"},
		{"copy", "To: eve@home.test\nCc: Bob <bob@home.test>, ADA@home.test\n", reset, code, taken},
		{"delivered to", "To: undisclosed-recipients:;\nDelivered-To: ada@home.test\n", reset, code, taken},

		{"stranger", stranger, reset, code, "other_sender:elsewhere.test"},
		{"site as a name", "From: \"robot@shop.example\" <a@bank.test>\n", reset, code, "other_sender:bank.test"},
		{"longer name", "From: a@myshop.example\n", reset, code, "other_sender:myshop.example"},
		{"two senders", "From: a@shop.example\nFrom: a@bank.test\n", reset, code, "other_sender"},
		{"allowed sender", "From: a@eu.post.partner.test\n", reset, code, taken},
		{"parent of an allowed sender", "From: a@partner.test\n", reset, code, "other_sender:partner.test"},
		{"all links on the site", stranger, reset, code + "\nhttps://shop.example/", taken},
		{"one link elsewhere", stranger, reset, code + "\nhttps://shop.example/\nhttps://bank.test/", "other_sender:elsewhere.test"},
		{"stranger's password", stranger, reset, "New password: hT7kq2Lm", "other_sender:elsewhere.test"},

		{"SimpleLogin", "From: r_x@simplelogin.co\nX-SimpleLogin-Original-From: Shop <a@shop.example>\n", reset, code, taken},
		{"SimpleLogin hides the sender", "From: r_x@simplelogin.co\nX-SimpleLogin-Type: Forward\n", reset, code, "other_sender"},
		{"addy.io", "From: ada+a=shop.example@home.test\nX-AnonAddy-Original-Sender: a@shop.example\n", reset, code, taken},
		{"Hide My Email", "From: a_at_shop_example_x@icloud.com\nTo: me@icloud.com\nX-ICLOUD-HME: p=ada@home.test; d=; s=a@shop.example\n", reset, code, taken},
		{"alias headers from a stranger", stranger + "X-SimpleLogin-Original-From: a@shop.example\nX-AnonAddy-Original-Sender: a@shop.example\nX-ICLOUD-HME: s=a@shop.example\n", reset, code, "other_sender:elsewhere.test"},

		{"DMARC fails", results + "mx.test; dmarc=fail (p=none; x) header.from=shop.example\n", reset, "Reset your password: $R", "forged"},
		{"no server name", results + "spf=pass (ip is 1.2.3.4) smtp.mailfrom=evil.test; dmarc=fail action=none\n", reset, code, "forged"},
		{"the sender's own pass", results + "mx.test; spf=fail\n" + results + "evil.test; dmarc=pass\n", reset, code, "forged"},
		{"a failure further down", results + "mx.test; dmarc=pass\n" + results + "relay.test; dmarc=fail\n", reset, code, taken},
		{"verdict in a later header", results + "mx.test; x-ptr=pass\n" + results + "mx.test; dmarc=fail\n", reset, code, "forged"},
		{"pass in a comment", results + "mx.test; spf=fail (x; dmarc=pass)\n", reset, code, "forged"},
		{"forwarded and signed", results + "mx.test; spf=fail; dkim=pass header.d=shop.example\n", reset, code, taken},
		{"signed by another domain", results + "mx.test; spf=fail; dkim=pass header.d=evil.test\n", reset, code, "forged"},
		{"forged before the alias", "From: x@ada.addy.io\nX-AnonAddy-Original-Sender: a@shop.example\nX-AnonAddy-Authentication-Results: addy.io; dmarc=fail\n", reset, code, "forged"},
	})
	want.Addresses = nil
	check(t, want, []mailCase{{"account without an address", "To: eve@home.test\n", reset, code, taken}})
}
