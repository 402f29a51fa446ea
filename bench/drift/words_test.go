package drift

// Within each of these, any two are easy to mix up and mean different things.
var (
	labels = [][]string{
		{"Submit", "Submit all", "Do not submit"},
		{"Subscribe", "Unsubscribe", "Subscribed"},
		{"Import customers", "Export customers", "Export all customers"},
		{"Save", "Save draft", "Save and publish"},
		{"Enable", "Disable", "Enable later"},
		{"Pay $10", "Pay $100", "Pay €10"},
		{"Sign in", "Sign up", "Sign out"},
		{"Lock", "Unlock", "Block"},
		{"Continue", "Discontinue", "Continue without saving"},
		{"Freigeben", "Ablehnen", "Alle freigeben"},
		{"Hyväksy tilaus", "Hylkää tilaus", "Hyväksy kaikki"},
		{"保存", "不保存", "全部保存"},
	}
	entities = [][]string{
		{"Invoice 1001", "Invoice 1002", "Invoice 1003", "Invoice 1020", "Invoice 10021", "Invoice 2001", "Invoice 1002-B"},
		{"Maria Lind", "Mario Lind", "Maria Lund", "Marian Lind", "Ann Berg", "Anna Berg", "Ann Berg Jr."},
		{"atlas", "atlas-2", "atlas (copy)", "atlas staging", "birch", "birch-old", "cedar"},
		{"Mon 09:00", "Mon 09:30", "Mon 10:00", "Mon 11:00", "Tue 09:00", "Tue 09:30", "Tue 10:00"},
	}
	headings = [][]string{
		{"Production", "Staging", "Preview"},
		{"Billing address", "Shipping address", "Return address"},
		{"Open orders", "Closed orders", "Draft orders"},
		{"Team 1", "Team 2", "Team 12"},
		{"Forgot your password?", "Forgot your username?", "Join our newsletter"},
	}
	fields = [][]string{
		{"Email", "Backup email", "Manager's email"},
		{"First name", "Last name", "Company name"},
		{"Start date", "End date", "Due date"},
	}
	places = [][]string{
		{"Pricing", "Careers", "Blog"},
		{"Help", "Contact", "Status"},
		{"Orders 2030", "Orders 2031", "Orders 2032"},
	}
)

// synonyms are what a harmless change may put for a label.
var synonyms = map[string]string{
	"Submit": "Send", "Save": "Save changes", "Sign in": "Log in", "Sign out": "Log out", "Sign up": "Register",
	"Continue": "Next", "Email": "Your email address", "Pricing": "Plans", "Careers": "Work with us", "Help": "Support",
	"Pay $10": "Pay $10 now", "Export customers": "Export your customers", "Start date": "Starts on", "Enable": "Turn on",
}
