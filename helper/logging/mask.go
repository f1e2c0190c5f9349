package logging

import (
	"encoding/json"
	"fmt"
	"strings"
)

const masked = "***"

// masker hides credentials. It is passed by value, so what is announced holds only within.
type masker struct {
	extra []string // the user's own names
	// announced is set once a field nearby, or the URL, has said that the content is a secret.
	announced bool
	unescaped int // how many levels of percent escapes have been undone
}

// values masks headers or form fields.
func (m masker) values(all map[string][]string) map[string]string {
	safe := make(map[string]string, len(all))
	for name, values := range all {
		for _, value := range values {
			m.notice(name, value)
		}
	}
	for name, values := range all {
		if m.hidesField(name) {
			safe[m.text(name)] = masked
		} else {
			safe[m.text(name)] = m.text(strings.Join(values, ", "))
		}
	}
	return safe
}

// json masks a decoded JSON value, which it may overwrite.
func (m masker) json(v any) any {
	switch v := v.(type) {
	case string:
		return m.text(v)
	case []any:
		m.array(v)
	case map[string]any:
		return m.object(v)
	}
	return v
}

// array also masks an element that the one before it names, as in a command's arguments
// ["login", "--token", "…"] and the pair ["X-Api-Key", "…"].
func (m masker) array(elements []any) {
	named := false
	for i, element := range elements {
		if named {
			elements[i] = masked
		} else {
			elements[i] = m.json(element)
		}
		name, _ := element.(string)
		mayBeName := strings.HasPrefix(name, "-") || len(elements) == 2
		named = mayBeName && !strings.Contains(name, "=") && m.hides(name)
	}
}

func (m masker) object(members map[string]any) map[string]any {
	for name, value := range members {
		switch value.(type) {
		case string, bool, json.Number:
			m.notice(name, fmt.Sprint(value))
		}
	}
	safe := make(map[string]any, len(members))
	for name, value := range members {
		if m.hidesField(name) {
			safe[m.text(name)] = masked
		} else {
			safe[m.text(name)] = m.json(value)
		}
	}
	return safe
}
