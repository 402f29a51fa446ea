package vault

import "strings"

// roboFormName returns the user name in one of RoboForm's saved form fields, or "". The field is
// "label:type:value" in older exports, and "label,id,name,type,value" in newer ones.
func roboFormName(field string) string {
	for _, parts := range [][]string{strings.SplitN(field, ",", 5), strings.SplitN(field, ":", 3)} {
		if last := len(parts) - 1; last >= 2 && parts[last-1] == "txt" && columnOf(parts[0]) == nameColumn {
			return parts[last]
		}
	}
	return ""
}

// unescaped drops the apostrophe that RoboForm, like a spreadsheet, puts before what could start a formula.
func unescaped(name string) string {
	if len(name) > 1 && name[0] == '\'' && strings.ContainsAny(name[1:2], "@+=-'") {
		return name[1:]
	}
	return name
}
