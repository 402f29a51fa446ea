package imap

import (
	"context"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
)

const inbox = "INBOX"

// junkNames are what servers without SPECIAL-USE call the junk folder, in lower case.
var junkNames = []string{
	"junk", "junk email", "junk e-mail", "junk mail", "spam", "bulk", "bulk mail",
	"junk-e-mail", "spamverdacht", "courrier indésirable", "indésirables", "pourriel", "correo no deseado",
	"posta indesiderata", "lixo eletrônico", "lixo eletrónico", "e-mail de lixo", "ongewenste e-mail", "skräppost",
	"uønsket e-post", "uønsket mail", "roskaposti", "wiadomości-śmieci", "nevyžádaná pošta", "levélszemét",
	"gereksiz e-posta", "önemsiz e-posta", "спам", "нежелательная почта", "небажана пошта", "ανεπιθύμητη αλληλογραφία",
	"דואר זבל", "البريد الإلكتروني غير الهام", "迷惑メール", "垃圾邮件", "垃圾郵件", "정크 메일", "스팸편지함",
}

// junkFolders asks again for as long as there is none, as some servers create it for the first junk mail.
func (c *connection) junkFolders(ctx context.Context) ([]string, error) {
	if len(c.junk) > 0 {
		return c.junk, nil
	}
	err := c.do(ctx, func() error {
		options := &imap.ListOptions{ReturnSpecialUse: c.offered.Has(imap.CapSpecialUse) && c.offered.Has(imap.CapListExtended)}
		folders, err := c.client.List("", "*", options).Collect()
		c.junk = pickJunk(folders)
		return err
	})
	return c.junk, err
}

// pickJunk returns the folders that are marked as junk, or else those with a well-known name.
func pickJunk(folders []*imap.ListData) []string {
	var marked, named []string
	for _, folder := range folders {
		has := func(wanted imap.MailboxAttr) bool {
			return slices.ContainsFunc(folder.Attrs, func(attr imap.MailboxAttr) bool { return strings.EqualFold(string(attr), string(wanted)) })
		}
		// Some servers keep all folders under the inbox. A name that lies anywhere else is one of the owner's own.
		name := strings.TrimPrefix(strings.ToLower(folder.Mailbox), "inbox"+string(folder.Delim))
		switch {
		case has(imap.MailboxAttrNoSelect) || has(imap.MailboxAttrNonExistent):
		case has(imap.MailboxAttrJunk):
			marked = append(marked, folder.Mailbox)
		case slices.Contains(junkNames, name):
			named = append(named, folder.Mailbox)
		}
	}
	if len(marked) > 0 {
		return marked
	}
	return named
}
